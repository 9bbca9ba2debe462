"""The index of the decks' lessons."""

from collections.abc import Iterable

import msgspec
from sqlalchemy import delete, select

from swotup.model.notes import Lesson
from swotup.storage.bulk import in_list, insert_rows, rows_for, to_json
from swotup.storage.database import Transaction
from swotup.storage.schema import cards, lessons

ABOVE_CARD = (
    select(lessons.c.number)
    .where(lessons.c.deck == cards.c.deck, lessons.c.position <= cards.c.position)
    .order_by(lessons.c.position.desc(), lessons.c.number.desc())
    .limit(1)
    .scalar_subquery()
    .label("lesson")
)
"""The number of the lesson that a card stands under, if any."""

_BY_NUMBER = select(lessons.c.number, lessons.c.lesson).where(in_list(lessons.c.number))
_decode = msgspec.json.Decoder(Lesson).decode


def save(transaction: Transaction, deck: int, placed: Iterable[tuple[int, Lesson]]) -> None:
    """Replaces a deck's lessons with each (position, lesson), in order."""
    transaction.execute(delete(lessons).where(lessons.c.deck == deck))
    rows = [(deck, position, to_json(lesson)) for position, lesson in placed]
    insert_rows(transaction, lessons, ("deck", "position", "lesson"), rows)


def by_number(transaction: Transaction, numbers: set[int]) -> dict[int, Lesson]:
    rows = rows_for(transaction, _BY_NUMBER, numbers) if numbers else ()
    return {number: _decode(lesson) for number, lesson in rows}


def in_decks(transaction: Transaction, decks: Iterable[int]) -> dict[int, list[tuple[int, Lesson]]]:
    """Returns each (position, lesson) in order, by the number of its deck."""
    query = select(lessons.c.deck, lessons.c.position, lessons.c.lesson)
    query = query.where(in_list(lessons.c.deck, decks)).order_by(lessons.c.number)
    found: dict[int, list[tuple[int, Lesson]]] = {}
    for deck, position, lesson in transaction.execute(query):
        found.setdefault(deck, []).append((position, _decode(lesson)))
    return found
