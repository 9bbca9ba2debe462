"""Queries on the log, which only ever grows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import starmap
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, delete, exists, func, literal, select

from swotup.model.events import AnyPayload, Event
from swotup.storage import checksum, journal
from swotup.storage.bulk import in_list, insert_rows, rows_for, to_json
from swotup.storage.database import Transaction
from swotup.storage.schema import aliases, events

_decode = msgspec.json.Decoder(AnyPayload).decode
_SELECT = select(events.c.id, events.c.at_ms, events.c.day, events.c.subject, events.c.body)
_ABOUT = _SELECT.where(in_list(events.c.subject))
_LATEST = (
    select(events.c.subject, func.max(events.c.at_ms).label("latest"))
    .where(in_list(events.c.subject))
    .group_by(events.c.subject)
    .order_by("latest")
)
_ALIASES_OF = select(aliases.c.key, aliases.c.card).where(in_list(aliases.c.card))
_MEANINGS = select(aliases.c.key, aliases.c.card).where(in_list(aliases.c.key))
_undos = events.alias("undos")
NOT_UNDONE = events.c.id.not_in(
    select(func.json_extract(_undos.c.body, "$.target")).where(_undos.c.kind == "undo")
)


def to_event(event_id: int, at_ms: int, day: int, subject: str, body: str) -> Event:
    return Event(event_id, at_ms, day, subject, _decode(body))


def append(transaction: Transaction, new: Sequence[Event]) -> None:
    rows = [(e.id, e.at_ms, e.day, e.subject, e.body.kind, to_json(e.body)) for e in new]
    insert_rows(transaction, events, ("id", "at_ms", "day", "subject", "kind", "body"), rows)
    checksum.extend(transaction)
    journal.hold(transaction, new)


def missing(transaction: Transaction, offered: Sequence[Event]) -> list[Event]:
    """Those that the log does not hold yet, each once."""
    by_id = {event.id: event for event in offered}
    for known in transaction.scalars(select(events.c.id).where(in_list(events.c.id, by_id))):
        del by_id[known]
    return list(by_id.values())


def without_garbled(transaction: Transaction, salvaged: Sequence[Event]) -> list[Event]:
    """Damage to an id would make a second event of one that the log holds."""

    def marks(event: Event) -> set[object]:
        return {(event.subject, event.at_ms), (event.subject, event.day, to_json(event.body))}

    related = where(transaction, in_list(events.c.subject, {event.subject for event in salvaged}))
    held = {mark for event in related for mark in marks(event)}
    return [event for event in salvaged if held.isdisjoint(marks(event))]


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Event]:
    return list(starmap(to_event, transaction.execute(_SELECT.where(*conditions)).all()))


def of_kind(transaction: Transaction, *kinds: str) -> list[Event]:
    return where(transaction, events.c.kind.in_(kinds))


def _owners(transaction: Transaction, subjects: Iterable[str]) -> dict[str, str]:
    """Maps each subject, and each other key of a card among them, to that subject."""
    owners = {subject: subject for subject in subjects}
    return owners | dict(rows_for(transaction, _ALIASES_OF, owners))


def for_subjects(transaction: Transaction, subjects: Iterable[str]) -> dict[str, list[Event]]:
    """The events of each subject that has any."""
    owners = _owners(transaction, subjects)
    found = defaultdict(list)
    for event in starmap(to_event, rows_for(transaction, _ABOUT, owners)):
        found[owners[event.subject]].append(event)
    return dict(found)


def latest_ms(transaction: Transaction, subjects: Iterable[str]) -> dict[str, int]:
    owners = _owners(transaction, subjects)
    return {owners[subject]: at_ms for subject, at_ms in rows_for(transaction, _LATEST, owners)}


def is_empty(transaction: Transaction) -> bool:
    return transaction.scalar(select(events.c.seq).limit(1)) is None


def streak_days(transaction: Transaction, today: int) -> int:
    """Days in a row with a review. A day that is not over does not break the run."""

    def studied(day: Any) -> ColumnElement[bool]:
        return exists().where(events.c.kind == "review", events.c.day == day, NOT_UNDONE)

    run = select(literal(today).label("day")).cte(recursive=True)
    run = run.union_all(select(run.c.day - 1).where(studied(run.c.day - 1)))
    earlier, studied_today = transaction.execute(
        select(select(func.count() - 1).select_from(run).scalar_subquery(), studied(today))
    ).one()
    return int(earlier + studied_today)


def load_aliases(transaction: Transaction) -> dict[str, tuple[str, int]]:
    return {key: (card, at_ms) for key, card, at_ms in transaction.execute(select(aliases)).all()}


def save_aliases(transaction: Transaction, known: Mapping[str, tuple[str, int]]) -> None:
    transaction.execute(delete(aliases))
    rows = [(key, *known[key]) for key in sorted(known)]
    insert_rows(transaction, aliases, aliases.c.keys(), rows)


def resolve(transaction: Transaction, keys: Iterable[str]) -> set[str]:
    """The ids of the cards that these keys mean."""
    ids = {key: key for key in keys}
    ids.update(rows_for(transaction, _MEANINGS, ids))
    return set(ids.values())
