"""Queries on the log, which only ever grows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import starmap

import msgspec
from sqlalchemy import ColumnElement, delete, func, select

from swotup.model.clock import DayNumber
from swotup.model.events import AnyPayload, Event
from swotup.storage import checksum, journal
from swotup.storage.bulk import in_list, insert_rows, rows_for, to_json
from swotup.storage.database import Transaction
from swotup.storage.schema import aliases, events

_decode = msgspec.json.Decoder(AnyPayload).decode
_SELECT = select(events.c.id, events.c.at_ms, events.c.day, events.c.subject, events.c.body)
_FOR_SUBJECTS = _SELECT.where(in_list(events.c.subject))
_LATEST = (
    select(events.c.subject, func.max(events.c.at_ms).label("latest"))
    .where(in_list(events.c.subject))
    .group_by(events.c.subject)
    .order_by("latest")
)
_ALIASES_OF = select(aliases.c.key, aliases.c.card).where(in_list(aliases.c.card))
_CARDS_OF_KEYS = select(aliases.c.key, aliases.c.card).where(in_list(aliases.c.key))
_undos = events.alias("undos")
NOT_UNDONE = events.c.id.not_in(
    select(func.json_extract(_undos.c.body, "$.target")).where(_undos.c.kind == "undo")
)


def _to_event(event_id: int, at_ms: int, day: DayNumber, subject: str, body: str) -> Event:
    return Event(event_id, at_ms, day, subject, _decode(body))


def append(transaction: Transaction, new: Sequence[Event]) -> None:
    """Inserts events, extends the checksum, and has the commit write them to the journal."""
    rows = [(e.id, e.at_ms, e.day, e.subject, e.body.kind, to_json(e.body)) for e in new]
    insert_rows(transaction, events, ("id", "at_ms", "day", "subject", "kind", "body"), rows)
    checksum.extend(transaction)
    journal.add_pending(transaction, new)


def missing(transaction: Transaction, offered: Sequence[Event]) -> list[Event]:
    """Returns those of the events that the log does not hold yet, each once."""
    by_id = {event.id: event for event in offered}
    for known in transaction.scalars(select(events.c.id).where(in_list(events.c.id, by_id))):
        del by_id[known]
    return list(by_id.values())


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Event]:
    """Returns the events that meet the conditions, in no particular order."""
    return list(starmap(_to_event, transaction.execute(_SELECT.where(*conditions)).all()))


def run_from(transaction: Transaction, first_id: int, count: int) -> list[Event]:
    """Returns so many events that were appended in a row, from the one with this id on."""
    first = select(events.c.seq).where(events.c.id == first_id).correlate(None).scalar_subquery()
    return where(transaction, events.c.seq.between(first, first + count - 1))


def of_kind(transaction: Transaction, *kinds: str) -> list[Event]:
    return where(transaction, events.c.kind.in_(kinds))


def _owners(transaction: Transaction, subjects: Iterable[str]) -> dict[str, str]:
    """Maps each subject, and each other key of a card among them, to that subject."""
    owners = {subject: subject for subject in subjects}
    return owners | dict(rows_for(transaction, _ALIASES_OF, owners))


def for_subjects(transaction: Transaction, subjects: Iterable[str]) -> dict[str, list[Event]]:
    """Returns the events of each subject that has any, those under a card's other keys included."""
    owners = _owners(transaction, subjects)
    found = defaultdict(list)
    for event in starmap(_to_event, rows_for(transaction, _FOR_SUBJECTS, owners)):
        found[owners[event.subject]].append(event)
    return dict(found)


def latest_ms(transaction: Transaction, subjects: Iterable[str]) -> dict[str, int]:
    """Returns the time of the latest event of each subject that has any."""
    owners = _owners(transaction, subjects)
    return {owners[subject]: at_ms for subject, at_ms in rows_for(transaction, _LATEST, owners)}


def is_empty(transaction: Transaction) -> bool:
    return transaction.scalar(select(events.c.seq).limit(1)) is None


def load_aliases(transaction: Transaction) -> dict[str, tuple[str, int]]:
    """Returns, for each key that a rename gave, its card's id and when it was given."""
    return {key: (card, at_ms) for key, card, at_ms in transaction.execute(select(aliases)).all()}


def save_aliases(transaction: Transaction, known: Mapping[str, tuple[str, int]]) -> None:
    """Replaces all aliases with these, which are in the form that `load_aliases` returns."""
    transaction.execute(delete(aliases))
    rows = [(key, *known[key]) for key in sorted(known)]
    insert_rows(transaction, aliases, aliases.c.keys(), rows)


def card_ids(transaction: Transaction, keys: Iterable[str]) -> dict[str, str]:
    """Maps each key to the id of the card that it means."""
    ids = {key: key for key in keys}
    return ids | dict(rows_for(transaction, _CARDS_OF_KEYS, ids))


def resolve(transaction: Transaction, keys: Iterable[str]) -> set[str]:
    """Returns the ids of the cards that these keys mean."""
    return set(card_ids(transaction, keys).values())
