"""Searches, as SQL."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, and_, func, or_, select, true

from swotup.model import query as q
from swotup.model.text import fold
from swotup.storage.bulk import among
from swotup.storage.database import Transaction
from swotup.storage.schema import cards, decks, texts

_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Context(NamedTuple):
    """What the terms of a query are measured against."""

    today: int
    leech_lapses: int
    deck_numbers: Mapping[str, int]


def find(transaction: Transaction, query: q.Query, context: Context) -> list[str]:
    found = select(cards.c.id).join_from(cards, decks, cards.c.deck == decks.c.number)
    found = found.where(condition(query, context))
    return list(
        transaction.scalars(found.order_by(decks.c.name, cards.c.position, cards.c.variant))
    )


def condition(query: q.Query, context: Context) -> ColumnElement[bool]:
    """Holds for the rows of `cards` that the query finds."""
    match query:
        case q.And(terms):
            return and_(true(), *(condition(term, context) for term in terms))
        case q.Or(terms):
            return or_(*(condition(term, context) for term in terms))
        case q.Not(term):
            return ~condition(term, context)
        case q.Words(pattern):
            return _with_text(_glob(texts.c.text, ("", *pattern, "")))
        case q.Tagged(pattern):
            inner = "\0".join(pattern)
            forms = (f"\0\n{inner}{end}\0".split("\0") for end in ("\n", "::"))
            return _with_text(or_(*(_glob(texts.c.tags, form) for form in forms)))
        case q.InDeck(pattern):
            exact = re.compile(".*".join(map(re.escape, pattern)) + "(/|$)")
            names = [n for n in context.deck_numbers if exact.match(fold(n))]
            return among(cards.c.deck, [context.deck_numbers[name] for name in names])
        case q.OfKind(kind):
            return cards.c.kind == kind
        case q.WithId(ids):
            return among(cards.c.id, ids)
        case q.Is(state):
            return _states(context)[state]
        case q.Compare(name, sign, value):
            compared: ColumnElement[bool] = _OPERATORS[sign](_properties(context)[name], value)
            return compared & cards.c.seen if name in ("due", "ease") else compared


def _states(context: Context) -> dict[str, ColumnElement[bool]]:
    return {
        "due": cards.c.seen & (cards.c.opens_day <= context.today),
        "new": ~cards.c.seen,
        "suspended": cards.c.suspended,
        "leech": cards.c.lapses >= context.leech_lapses,
        "review": cards.c.seen,
        "learn": cards.c.relearning,
    }


def _properties(context: Context) -> dict[str, ColumnElement[Any]]:
    return {
        "due": func.coalesce(cards.c.due_day, 0) - context.today,
        "ivl": cards.c.interval_days,
        "ease": cards.c.ease_thousandths / 1000.0,
        "reps": cards.c.reviews,
        "lapses": cards.c.lapses,
    }


def _with_text(holds: ColumnElement[bool]) -> ColumnElement[bool]:
    return cards.c.number.in_(select(texts.c.card).where(holds))


def _glob(column: ColumnElement[str], pieces: Iterable[str]) -> ColumnElement[bool]:
    return column.bool_op("GLOB")("*".join(re.sub(r"[*?[]", r"[\g<0>]", p) for p in pieces))
