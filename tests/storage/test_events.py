from itertools import batched
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup import Grade
from swotup.model.events import Event, Review
from swotup.model.review_records import ReviewRow, pack, unpack
from swotup.model.wording import Wording
from swotup.scheduling.replay import without_undone
from swotup.storage import events, reviews
from swotup.storage.integrity import checked_version
from tests.support.histories import random_log
from tests.support.studying import assert_cache_equals_replay, flashcards

REVIEWS = st.builds(
    Review,
    st.sampled_from(Grade),
    duration_ms=st.integers(0, 2**32 - 1) | st.integers(2**20 - 2, 2**20 + 1),
    practice=st.booleans(),
    rules=st.integers(1, 255) | st.integers(1, 32),
    typed=st.just("") | st.text(),
    wording=st.sampled_from([None, None, Wording("q", "a")]),
)
TIMES = st.integers(-(2**62), 2**62) | st.integers(-1, 2**42) | st.integers(2**42 - 1, 2**42)


@given(st.lists(st.tuples(st.integers(0, 2**63 - 1), TIMES, st.integers(-3, 2), REVIEWS)))
def test_packing_keeps_every_field(drawn):
    log = [
        Event(id_, at_ms, min(max(1, 719_163 + at_ms // 86_400_000 + shift), 10**6), "s", review)
        for id_, at_ms, shift, review in drawn
    ]
    packed = [pack(seq, event, event.body) for seq, event in enumerate(log)]
    row = ReviewRow("s", b"".join(r for r, _ in packed), "".join(extra for _, extra in packed))
    assert list(unpack(row)) == log


@pytest.mark.parametrize("seed", range(3))
def test_events_may_arrive_in_any_order_and_twice(collection, write_deck, monkeypatch, seed):
    monkeypatch.setattr("swotup.services.event_log._LEAST_FOR_ARRAYS", 25)
    write_deck("d", flashcards(40))
    rng = Random(seed)
    log = [event for card in collection.cards() for event in random_log(rng, card.id)]
    offered = rng.sample(log * 2, 2 * len(log))
    for part in batched(offered, 150, strict=False):
        with collection.database.write() as transaction:
            collection.log.merge(transaction, batched(part, 40, strict=False))
    arrived = list({event.id: event for event in offered}.values())
    days = {event.day for event in without_undone(log) if isinstance(event.body, Review)}
    with collection.database.read() as transaction:
        assert list(events.in_order(transaction, 1, 10**4)) == list(enumerate(arrived, 1))
        assert [event for _, event in events.in_order(transaction, 51, 90)] == arrived[50:90]
        assert events.missing(transaction, log) == []
        assert reviews.study_days(transaction) == sorted(days)
    assert checked_version(collection.home.database)
    assert_cache_equals_replay(collection)
