"""Queries for searching and sorting, and each deck's stored search texts."""

import operator
import secrets
from collections.abc import Iterable, Iterator
from typing import Any
lazy from compression import zstd

import msgspec
from sqlalchemy import ColumnElement, case, func, literal_column, select, true

from swotup.model.clock import DayNumber
from swotup.model.query import Compare
from swotup.model.search_index import DeckTexts
from swotup.model.sides import REVERSED
from swotup.scheduling.bury import NEVER
from swotup.storage.bulk import in_list, insert_rows
from swotup.storage.database import Transaction
from swotup.storage.due import is_due
from swotup.storage.schema import cards, decks, texts

type Condition = ColumnElement[bool]

_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def in_state(transaction: Transaction, state: str, today: DayNumber, leech_lapses: int) -> set[int]:
    """Returns the numbers of the cards that `is:state` finds."""
    # Naming the decks, and repeating the conditions of the partial indexes, lets
    # SQLite answer from an index alone.
    any_deck = cards.c.deck.in_(select(decks.c.number))
    conditions = {
        "due": any_deck & is_due(today),
        "new": any_deck & ~cards.c.seen,
        "review": any_deck & cards.c.seen,
        "learn": any_deck & is_due(today) & cards.c.relearning,
        "suspended": cards.c.suspended == true(),
        "buried": cards.c.buried_until > today,
        "leech": (cards.c.lapses > literal_column("0")) & (cards.c.lapses >= leech_lapses),
    }
    return set(_gather(transaction, conditions[state], cards.c.number)[0])


def comparing(transaction: Transaction, term: Compare, today: DayNumber) -> set[int]:
    """Returns the numbers of the cards that a `prop:` term finds."""
    measures: dict[str, ColumnElement[Any]] = {
        "due": cards.c.due_day - today,
        "ivl": cards.c.interval_days,
        "ease": cards.c.ease_thousandths / 1000.0,
        "reps": cards.c.reviews,
        "lapses": cards.c.lapses,
    }
    holds = _OPERATORS[term.operator](measures[term.name], term.value)
    if term.name == "ease":
        holds &= cards.c.seen
    return set(_gather(transaction, holds, cards.c.number)[0])


def with_numbers(numbers: Iterable[int]) -> Condition:
    return in_list(cards.c.number, numbers)


def due_ranks(transaction: Transaction) -> dict[int, int]:
    """Maps card numbers to due days, with the new cards and then the suspended ones last."""
    rank = case((cards.c.suspended, NEVER + 1), else_=func.coalesce(cards.c.due_day, NEVER))
    return dict(zip(*_gather(transaction, true(), cards.c.number, rank), strict=True))


def lapse_counts(transaction: Transaction) -> dict[int, int]:
    return dict(zip(*_gather(transaction, true(), cards.c.number, cards.c.lapses), strict=True))


def reversed_fronts(transaction: Transaction) -> dict[int, str]:
    """Maps the number of each reversed flashcard to its question, which is its note's answer."""
    turned = (cards.c.ordinal == REVERSED) & (cards.c.kind == "flashcard")
    front = func.json_extract(cards.c.note, "$.answer")
    return dict(zip(*_gather(transaction, turned, cards.c.number, front), strict=True))


def _gather(
    transaction: Transaction, holds: Condition, *columns: ColumnElement[Any]
) -> list[list[Any]]:
    """Reads each column as one JSON array, which is several times faster than a row a card."""
    row = transaction.execute(select(*map(func.json_group_array, columns)).where(holds)).one()
    return [msgspec.json.decode(column) for column in row]


_decode = msgspec.msgpack.Decoder(DeckTexts).decode
_BY_NAME = select(decks.c.name).join(texts, texts.c.deck == decks.c.number).order_by(decks.c.name)


def save(transaction: Transaction, deck_number: int, content: DeckTexts) -> None:
    """Stores a deck's search texts under a new version."""
    # A negative level compresses less, and is twice as quick to read.
    row = (deck_number, secrets.randbits(63), zstd.compress(msgspec.msgpack.encode(content), -1))
    insert_rows(transaction, texts, texts.c.keys(), [row], on_conflict="REPLACE")


def versions(transaction: Transaction) -> dict[str, int]:
    """Maps deck names, in order, to a number that changes whenever the deck is indexed."""
    rows = transaction.execute(_BY_NAME.add_columns(texts.c.version)).all()
    return {name: version for name, version in rows}  # noqa: C416 - mypy takes no Row for a pair


def load(transaction: Transaction, names: Iterable[str]) -> Iterator[tuple[str, DeckTexts]]:
    """Returns the name and search texts of each of these decks."""
    query = _BY_NAME.add_columns(texts.c.content).where(in_list(decks.c.name, names))
    return (
        (name, _decode(zstd.decompress(content))) for name, content in transaction.execute(query)
    )
