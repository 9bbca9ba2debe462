"""Merges a file's lessons into a deck by their titles, against what was last imported."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from swotup.cardtext.encoding import digest
from swotup.exchange.result import Report, excerpt
from swotup.model.card import Deck
from swotup.model.notes import Lesson
from swotup.storage import lessons, meta
from swotup.storage.bulk import to_json
from swotup.storage.database import Transaction


def merge_lessons(
    transaction: Transaction, deck: Deck | None, offered: Sequence[Lesson], report: Report
) -> set[str]:
    """Returns the titles of the lessons to write. One that the student changed or deleted stays."""
    if deck is None:
        return {lesson.title for lesson in offered}
    placed = lessons.in_decks(transaction, [deck.number]).get(deck.number, [])
    base, mine = _imported(transaction, deck.name), _digests(lesson for _, lesson in placed)
    wanted = set()
    for title, theirs in _digests(offered).items():
        if theirs in (base.get(title), mine.get(title)):
            continue
        line = f"{deck.name}: the lesson {excerpt(title, 70)}"
        if mine.get(title) == base.get(title):
            wanted.add(title)
            report.updated.append(line)
        elif title in mine:
            report.conflicts.append(line)
    return wanted


def remember_lessons(transaction: Transaction, deck: str, written: Iterable[Lesson]) -> None:
    """Saves the lessons that an import wrote, as the base of the next merge."""
    known = _imported(transaction, deck) | _digests(written)
    meta.put(transaction, f"lessons imported {deck}", to_json(known))


def _imported(transaction: Transaction, deck: str) -> dict[str, str]:
    stored = meta.get(transaction, f"lessons imported {deck}") or "{}"
    return msgspec.json.decode(stored, type=dict[str, str])


def _digests(listed: Iterable[Lesson]) -> dict[str, str]:
    by_title = defaultdict(list)
    for lesson in listed:
        by_title[lesson.title].append(msgspec.structs.replace(lesson, text=lesson.text.strip()))
    return {title: digest(to_json(same)) for title, same in by_title.items()}
