"""Queries on the log, which only ever grows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap

import msgspec
from sqlalchemy import ColumnElement, delete, func, select, union_all

from swotup.model import review_records
from swotup.model.clock import DayNumber
from swotup.model.events import AnyPayload, Event, Review, Undo
from swotup.model.review_records import CardLog
from swotup.storage import checksum, journal, meta, reviews, schema
from swotup.storage.bulk import in_list, insert_rows, rows_for, to_json
from swotup.storage.database import Transaction
from swotup.storage.schema import aliases, events

_decode = msgspec.json.Decoder(AnyPayload).decode
_SELECT = select(events.c.id, events.c.at_ms, events.c.day, events.c.subject, events.c.body)
_FOR_SUBJECTS = _SELECT.where(in_list(events.c.subject))
_KNOWN_IDS = select(events.c.id).where(in_list(events.c.id))
_times = union_all(
    select(events.c.subject, events.c.at_ms).where(in_list(events.c.subject)),
    select(schema.reviews.c.subject, schema.reviews.c.last_ms).where(
        in_list(schema.reviews.c.subject)
    ),
).subquery()
_LATEST = (
    select(_times.c.subject, func.max(_times.c.at_ms).label("latest"))
    .group_by(_times.c.subject)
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


def append(transaction: Transaction, batches: Iterable[Sequence[Event]]) -> Iterator[list[Event]]:
    """Logs the events that the log lacks, and yields those of each batch.

    It must be run to its end, which is when the reviews are written. The commit then copies all to
    the journal.
    """
    writer, seq = reviews.ReviewWriter(transaction), last_seq(transaction)
    known = writer.known_ids
    for batch in batches:
        writer.open({event.subject for event in batch})
        known.update(_known_ids(transaction, batch))
        new, rows = [], []
        for event in batch:
            if event.id in known:
                continue
            known.add(event.id)
            new.append(event)
            seq, body = seq + 1, event.body
            if isinstance(body, Review):
                writer.add(seq, event, body)
                continue
            if isinstance(body, Undo):
                writer.undo(event.subject, body.target)
            head = (seq, event.id, event.at_ms, event.day, event.subject)
            rows.append((*head, body.kind, to_json(body)))
        if rows:
            insert_rows(transaction, events, events.c.keys(), rows)
            checksum.extend(transaction)
        meta.put(transaction, meta.LAST_SEQ_KEY, str(seq))
        journal.add_pending(transaction, new)
        yield new
    writer.save()


def _known_ids(transaction: Transaction, offered: Sequence[Event]) -> list[int]:
    """Returns the ids of those of the events, reviews aside, that the log holds."""
    ids = [event.id for event in offered if not isinstance(event.body, Review)]
    return [known for (known,) in rows_for(transaction, _KNOWN_IDS, ids)] if ids else []


def missing(transaction: Transaction, offered: Sequence[Event]) -> list[Event]:
    """Returns those of the events that the log does not hold yet, each once."""
    known = set(_known_ids(transaction, offered))
    for row in reviews.load(transaction, {event.subject for event in offered}):
        known.update(review_records.ids(row.records))
    return list({event.id: event for event in offered if event.id not in known}.values())


def last_seq(transaction: Transaction) -> int:
    """Returns the sequence number of the latest event in this log, or 0."""
    return int(meta.get(transaction, meta.LAST_SEQ_KEY) or 0)


def in_order(transaction: Transaction, first: int, last: int) -> Iterator[tuple[int, Event]]:
    """Returns the `seq` and the event for a range of the log. The transaction may end meanwhile."""
    places = reviews.by_seq(transaction, first, last)
    query = _SELECT.add_columns(events.c.seq).where(events.c.seq.between(first, last))
    for *fields, seq in transaction.execute(query):
        places[seq - first] = starmap(_to_event, [fields])
    return ((seq, next(place)) for seq, place in enumerate(places, first) if place)


def where(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Event]:
    """Returns the events that meet the conditions, in no particular order, but no reviews."""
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


def card_logs(transaction: Transaction, subjects: Iterable[str]) -> dict[str, CardLog]:
    """Returns the log of each subject that has one, that under a card's other keys included."""
    owners = _owners(transaction, subjects)
    found = defaultdict[str, CardLog](lambda: CardLog([], []))
    for row in reviews.load(transaction, owners):
        found[owners[row.subject]].rows.append(row)
    for event in starmap(_to_event, rows_for(transaction, _FOR_SUBJECTS, owners)):
        found[owners[event.subject]].others.append(event)
    return {subject: found[subject] for subject in owners if subject in found}


def for_subjects(transaction: Transaction, subjects: Iterable[str]) -> dict[str, list[Event]]:
    """Returns the events of each subject that has any, those under a card's other keys included."""
    return {subject: log.events() for subject, log in card_logs(transaction, subjects).items()}


def latest_ms(transaction: Transaction, subjects: Iterable[str]) -> dict[str, int]:
    """Returns the time of the latest event of each subject that has any."""
    owners = _owners(transaction, subjects)
    return {owners[subject]: at_ms for subject, at_ms in rows_for(transaction, _LATEST, owners)}


def is_empty(transaction: Transaction) -> bool:
    return not last_seq(transaction)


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
