from random import Random

import pytest

from swotup.model.events import Review
from swotup.model.review_records import CardLog, ReviewRow, pack
from swotup.model.settings import Settings
from swotup.scheduling.bulk_replay import replay_many
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS, Fsrs, within_bounds
from swotup.scheduling.replay import replay
from swotup.scheduling.rules import Rules
from swotup.scheduling.sm2 import Sm2
from tests.support.histories import START_DAY, random_log

SHORT = Settings(maximum_interval_days=30, starting_ease=2.0)


def as_card_log(log):
    packed = [pack(seq, e, e.body) for seq, e in enumerate(log) if isinstance(e.body, Review)]
    row = ReviewRow("", b"".join(r for r, _ in packed), "".join(extra for _, extra in packed))
    return CardLog([row], [e for e in log if not isinstance(e.body, Review)])


@pytest.mark.parametrize(
    "rules",
    [
        Rules(Sm2(Settings()), Settings()),
        Rules(Sm2(SHORT), SHORT),
        Rules(Fsrs(), Settings()),
        Rules(Fsrs(within_bounds([w * 1.3 for w in DEFAULT_WEIGHTS]), 0.8), SHORT),
    ],
)
def test_arrays_give_the_states_of_a_plain_replay_to_the_last_bit(rules):
    rng, today = Random(1), START_DAY + 200
    logs = {f"card {n}": random_log(rng, "") for n in range(600)}
    shuffled = {id_: as_card_log(rng.sample(log, len(log))) for id_, log in logs.items()}
    found = replay_many(shuffled, rules, today)
    assert 400 < len(found) < len(logs)
    assert found == {id_: replay(id_, logs[id_], rules, today=today) for id_ in found}


def test_cards_without_events_are_new():
    rules = Rules(Fsrs(), Settings())
    assert replay_many({"a": CardLog([], [])}, rules, START_DAY) == {"a": (rules.new_state, b"")}
