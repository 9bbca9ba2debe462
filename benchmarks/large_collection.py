"""Builds a swotup home and an equal Anki collection, for benchmarks to share.

python -m benchmarks.large_collection FOLDER [--cards N] [--seed S]
"""

import argparse
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.made_up_decks import MadeUpNote, Writer, as_yaml
from swotup import Collection, Grade
from swotup.model.card import Card
from swotup.model.clock import SystemClock, study_day
from swotup.model.events import Event, Review, Suspend
from swotup.model.settings import Settings
from swotup.scheduling.rules import Rules

REVIEWS_PER_CARD = 10
NEW_SHARE = 0.1
SUSPENDED_SHARE = 0.01


class Pair(NamedTuple):
    home: Path
    """The bundled course is there too, but hidden."""
    anki: Path


def build(folder: Path, cards: int = 100_000, seed: int = 1) -> Pair:
    """The pair in `folder`, built anew unless it has this size and seed and is from today.

    A benchmark that changes either collection should work on a copy.
    """
    pair = Pair(folder / "home", folder / "anki" / "collection.anki2")
    label = folder / "built.txt"
    today = study_day(SystemClock().now(), Settings().day_starts_at_hour)
    wanted = f"{cards} cards, seed {seed}, {today}"
    if label.exists() and label.read_text(encoding="utf-8") == wanted:
        return pair
    parts = (pair.home, pair.anki.parent)
    if not label.exists() and any(part.exists() for part in parts):
        raise SystemExit(f"{folder} holds a home or an Anki folder that was not built here.")
    folder.mkdir(parents=True, exist_ok=True)
    label.write_text("unfinished", encoding="utf-8")
    for part in parts:
        shutil.rmtree(part, ignore_errors=True)
        part.mkdir()
    rng = Random(seed)
    decks = dict(sorted(Writer(rng).decks(cards), key=lambda deck: deck[0]))
    studied, log = _build_home(pair.home, decks, rng)
    _build_anki(pair.anki, decks, studied, log, today.toordinal())
    label.write_text(wanted, encoding="utf-8")
    return pair


def _build_home(
    home: Path, decks: dict[str, list[MadeUpNote]], rng: Random
) -> tuple[list[Card], list[Event]]:
    yesterday = time.time() - 86_400
    for name, notes in decks.items():
        path = home / "decks" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(as_yaml(name, notes), encoding="utf-8")
        os.utime(path, (yesterday, yesterday))
    with Collection(home) as collection:
        collection.library.set_hidden("ml", True)
        ids = collection.find("-deck:ml")
        assert len(ids) == sum(note.cards for notes in decks.values() for note in notes)
        seen = rng.sample(ids, len(ids) - int(len(ids) * NEW_SHARE))
        counts = dict.fromkeys(seen, 1)
        for card_id in rng.choices(seen, k=len(ids) * REVIEWS_PER_CARD - len(seen)):
            counts[card_id] += 1
        rules, today = collection.log.rules, collection.log.today()
        log = [e for id_, n in counts.items() for e in _history(id_, n, rules, today, rng)]
        log.sort(key=lambda event: event.at_ms)
        # The states come from the program's own replay, so they agree with the log.
        with collection.database.write() as transaction:
            collection.log.merge(transaction, [log])
        return collection.get_cards(ids), log


def _history(card_id: str, reviews: int, rules: Rules, today: int, rng: Random) -> Iterator[Event]:
    """A student who is mostly on time, and whose last review of the card was before today."""
    state, day, visits = rules.new_state, 1, []
    for _ in range(reviews):
        day = (state.due_day or day) + (not state.relearning and rng.random() < 0.2)
        forgot = rng.random() < 0.1 + state.interval_days / 250
        grade = Grade.AGAIN if forgot else Grade(rng.choices((2, 3, 4), (15, 75, 10))[0])
        state = rules.review(card_id, state, grade, day)
        visits.append((day, grade))
    shift = today - day - rng.randint(1, max(1, state.interval_days))
    second = rng.randrange(9 * 3600, 21 * 3600)
    for number, (day, grade) in enumerate(visits):
        midnight = datetime.fromordinal(day + shift).timestamp()
        at_ms = int(midnight + second + number * 60) * 1000 + rng.randrange(1000)
        review = Review(grade, duration_ms=min(int(rng.lognormvariate(8.8, 0.6)), 60_000))
        yield Event(rng.getrandbits(63), at_ms, day + shift, card_id, review)
    if rng.random() < SUSPENDED_SHARE:
        yield Event(rng.getrandbits(63), at_ms + 1, day + shift, card_id, Suspend(True))


def _build_anki(
    path: Path, decks: dict[str, list[MadeUpNote]], cards: list[Card], log: list[Event], today: int
) -> None:
    import anki.collection

    collection = anki.collection.Collection(str(path))
    types = {model["name"]: model for model in collection.models.all()}
    for name, notes in decks.items():
        deck_id = collection.decks.id(name.replace("/", "::"))
        requests = []
        for made_up in notes:
            note = collection.new_note(types[made_up.anki_type])
            note.fields, note.tags = list(made_up.anki_fields), made_up.tags
            requests.append(anki.collection.AddNoteRequest(note, deck_id))
        collection.add_notes(requests)
    anki_ids = collection.db.list("SELECT id FROM cards ORDER BY due, ord")
    twin = {card.id: anki_id for card, anki_id in zip(cards, anki_ids, strict=True)}
    first_day = min((event.day for event in log), default=today)
    collection.crt -= (today - first_day) * 86_400
    collection.close()
    # Anki's own connection would commit each row.
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "UPDATE cards SET type = 2, queue = ?, due = ?, ivl = ?, factor = ?, reps = ?,"
            " lapses = ? WHERE id = ?",
            [
                (
                    *(-1 if state.suspended else 2, state.due_day - first_day),
                    *(
                        max(1, state.interval_days),
                        state.ease_thousandths,
                        state.reviews,
                        state.lapses,
                    ),
                    twin[card.id],
                )
                for card in cards
                if (state := card.state).due_day is not None
            ],
        )
        database.executemany(
            "INSERT INTO revlog (id, cid, usn, ease, ivl, lastIvl, factor, time, type)"
            " VALUES (?, ?, -1, ?, ?, ?, 2500, ?, ?)",
            list(_revlog(log, twin)),
        )


def _revlog(log: list[Event], twin: dict[str, int]) -> Iterator[tuple[int, ...]]:
    last_ms, last_days = 0, {}
    for event in log:
        if isinstance(review := event.body, Review):
            # Anki keys its log by the millisecond.
            last_ms = max(last_ms + 1, event.at_ms)
            gap = event.day - last_days.get(event.subject, event.day)
            # Its types are 0 for learning, 1 for a review and 2 for relearning.
            kind = 0 if event.subject not in last_days else 1 if gap else 2
            last_days[event.subject] = event.day
            yield last_ms, twin[event.subject], review.grade, gap, gap, review.duration_ms, kind


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cards", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    print(*build(**vars(parser.parse_args())), sep="\n")
