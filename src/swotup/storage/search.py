"""What searching and sorting need to know of the cards' states."""

import operator
from collections.abc import Iterable
from typing import Any, TypeAlias

import msgspec
from sqlalchemy import ColumnElement, case, func, literal_column, select, true

from swotup.model.faces import REVERSED
from swotup.model.query import Compare
from swotup.scheduling.siblings import NEVER
from swotup.storage.bulk import among
from swotup.storage.database import Transaction
from swotup.storage.due import is_due
from swotup.storage.schema import cards, decks

Condition: TypeAlias = ColumnElement[bool]

_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def in_state(transaction: Transaction, state: str, today: int, leech_lapses: int) -> set[int]:
    """The numbers of the cards that `is:state` finds."""
    # Naming the decks, and repeating the conditions of the partial indexes, lets
    # SQLite answer from an index alone.
    any_deck = cards.c.deck.in_(select(decks.c.number))
    conditions = {
        "due": any_deck & is_due(today),
        "new": any_deck & ~cards.c.seen,
        "review": any_deck & cards.c.seen,
        "learn": any_deck & is_due(today) & cards.c.relearning,
        "suspended": cards.c.suspended == true(),
        "leech": (cards.c.lapses > literal_column("0")) & (cards.c.lapses >= leech_lapses),
    }
    return set(_gather(transaction, conditions[state], cards.c.number)[0])


def comparing(transaction: Transaction, term: Compare, today: int) -> set[int]:
    """The numbers of the cards that a `prop:` term finds."""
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
    return among(cards.c.number, numbers)


def due_ranks(transaction: Transaction) -> dict[int, int]:
    """By card number: the due day, with the new cards and then the suspended ones last."""
    rank = case((cards.c.suspended, NEVER + 1), else_=func.coalesce(cards.c.due_day, NEVER))
    return dict(zip(*_gather(transaction, true(), cards.c.number, rank), strict=True))


def lapse_counts(transaction: Transaction) -> dict[int, int]:
    return dict(zip(*_gather(transaction, true(), cards.c.number, cards.c.lapses), strict=True))


def reversed_fronts(transaction: Transaction) -> dict[int, str]:
    """By card number: the question of each card that asks its note the other way round."""
    turned = (cards.c.variant == REVERSED) & (cards.c.kind == "flashcard")
    front = func.json_extract(cards.c.note, "$.answer")
    return dict(zip(*_gather(transaction, turned, cards.c.number, front), strict=True))


def _gather(
    transaction: Transaction, holds: Condition, *columns: ColumnElement[Any]
) -> list[list[Any]]:
    """Whole columns, each as one value, which is several times faster than a row a card."""
    row = transaction.execute(select(*map(func.json_group_array, columns)).where(holds)).one()
    return [msgspec.json.decode(column) for column in row]
