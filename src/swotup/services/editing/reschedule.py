"""Moves cards in time: burying, setting a due date, postponing, and spreading a backlog.

Each change is one step to undo, and returns a sentence that says what it did.
"""

import math
from collections.abc import Sequence
from datetime import date

from swotup.errors import UserError
from swotup.model.card import Deck
from swotup.model.clock import DayNumber
from swotup.model.dates import check_in_future, format_date, read_date_or_days
from swotup.model.events import NEW_CARDS_SUBJECT, AnyPayload, Buried, DueSet, NewCardsPaused
from swotup.model.formatting import plural, when
from swotup.services.exams.exams import upcoming
from swotup.services.store import Store
from swotup.storage import due
lazy from swotup.services.editing.undo_steps import record_step

MOST_DAYS = 365

_BACKLOG_CARDS = 20
_BACKLOG_LATE_DAYS = 2
_CARDS_A_DAY = 40
_MOST_SUGGESTED_DAYS = 14


def due_day(store: Store, wanted: date | int | str) -> DayNumber:
    """Returns the study day that a date, a number of days or a typed text means."""
    today = date.fromordinal(store.log.today())
    day = wanted if isinstance(wanted, date) else read_date_or_days(str(wanted), today)
    check_in_future(day, today)
    return day.toordinal()


def burial(store: Store, *, buried: bool = True) -> Buried:
    """Returns the event that buries a card until tomorrow, or brings it back."""
    return Buried(store.log.today() + 1 if buried else None)


def bury(store: Store, card_ids: Sequence[str], *, buried: bool = True) -> str:
    cards, payload = plural(len(card_ids), "card"), burial(store, buried=buried)
    description = f"Buried {cards} until tomorrow" if buried else f"Unburied {cards}"
    return record_step(store, description, [(card_id, payload) for card_id in card_ids])


def set_due(store: Store, card_ids: Sequence[str], wanted: date | int | str) -> str:
    payload = DueSet(due_day(store, wanted))
    description = f"Made {plural(len(card_ids), 'card')} due {when(payload.day, store.log.today())}"
    return record_step(store, description, [(card_id, payload) for card_id in card_ids])


def postpone(store: Store, days: int, decks: Sequence[Deck]) -> str:
    """Moves every due date later by `days`. An overdue card counts as due today."""
    _check_days(days, 1)
    today = store.log.today()
    with store.database.read() as transaction:
        scheduled = due.scheduled(transaction, (deck.number for deck in decks))
    if not scheduled:
        raise UserError("No card has a due date yet, so there is nothing to postpone.")
    entries = [(id_, DueSet(max(day, today) + days, only_later=True)) for id_, day in scheduled]
    description = f"Postponed {plural(len(entries), 'card')} by {plural(days, 'day')}"
    said = record_step(store, description, entries)
    said += f" None is due before {format_date(date.fromordinal(today + days))}."
    has_exam = len(_without_exam(store, decks)) < len(decks)
    return f"{said} The plan for your exam goes on as before." if has_exam else said


def backlog(store: Store, decks: Sequence[Deck]) -> int:
    """Counts the cards that are days overdue, or returns 0 if they are too few to spread."""
    today, ordinary = store.log.today(), _without_exam(store, decks)
    with store.database.read() as transaction:
        spread_already = due.paused_decks(transaction, today)
        numbers = [deck.number for deck in ordinary if deck.name not in spread_already]
        late = due.count_overdue(transaction, numbers, today - _BACKLOG_LATE_DAYS)
    return late if late >= _BACKLOG_CARDS else 0


def suggested_days(cards: int) -> int:
    """Returns over how many days a backlog of this size might be spread."""
    return min(max(3, math.ceil(cards / _CARDS_A_DAY)), _MOST_SUGGESTED_DAYS)


def spread(store: Store, days: int, decks: Sequence[Deck]) -> str:
    """Shares today's reviews among `days` days, most at risk first, and pauses new cards."""
    _check_days(days, 2)
    today, ordinary = store.log.today(), _without_exam(store, decks)
    with store.database.read() as transaction:
        reviews = due.reviews(transaction, (deck.number for deck in ordinary), today)
    if not reviews:
        is_planned = len(ordinary) < len(decks)
        raise UserError("The exam's plan spreads these cards." if is_planned else "No card is due.")
    order = [card.id for card in reviews]
    days = min(days, len(order))
    entries: list[tuple[str, AnyPayload]] = [
        (card_id, DueSet(today + offset, only_later=True))
        for place, card_id in enumerate(order)
        if (offset := place * days // len(order))
    ]
    names = tuple(deck.name for deck in ordinary)
    entries.append((NEW_CARDS_SUBJECT, NewCardsPaused(today + days, names)))
    description = f"Spread {plural(len(order), 'card')} over {plural(days, 'day')}"
    said = record_step(store, description, entries)
    return f"{said} New cards resume {when(today + days, today)}."


def _check_days(days: int, fewest: int) -> None:
    if not fewest <= days <= MOST_DAYS:
        raise UserError(f"Give a number of days from {fewest} to {MOST_DAYS}.")


def _without_exam(store: Store, decks: Sequence[Deck]) -> list[Deck]:
    planned = {deck.name for exam in upcoming(store) for deck in exam.decks}
    return [deck for deck in decks if deck.name not in planned]
