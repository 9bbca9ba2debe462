"""The index of the deck files."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, delete, func, select, update

from swotup.model.card import Deck, Problem
from swotup.storage import shared_notes
from swotup.storage.bulk import in_list, insert_rows, rows_for, to_json, update_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import aliases, cards, decks, lessons, texts

_decode_problems = msgspec.json.Decoder(tuple[Problem, ...]).decode
_KEYS = select(cards.c.id, cards.c.key).where(in_list(cards.c.id), cards.c.deck.is_not(None))


class IndexedDeck(NamedTuple):
    deck: Deck
    stamp: str
    """Of its file's time and size. While it stays the same, the file is not read."""
    digest: str
    """Of its file's content. While it stays the same, the file is not parsed."""


class CardRow(NamedTuple):
    """The part of a card's row that comes from its file."""

    number: int
    id: str
    key: str
    fingerprint: str
    deck: int | None
    left_deck: str | None
    line: int
    position: int
    ordinal: int
    siblings: int
    kind: str
    note: str


class CardLocation(NamedTuple):
    """What a card is known by, and where it stands in which deck."""

    id: str
    key: str
    fingerprint: str
    deck: str
    position: int
    ordinal: int


def load_decks(transaction: Transaction) -> dict[str, IndexedDeck]:
    """Returns the indexed decks by name."""
    found = {}
    rows = transaction.execute(select(decks)).all()
    for number, name, path, title, description, count, problems, stamp, digest in rows:
        deck = Deck(number, name, path, title, description, count, _decode_problems(problems))
        found[name] = IndexedDeck(deck, stamp, digest)
    return found


def save_deck(transaction: Transaction, indexed: IndexedDeck) -> None:
    row = msgspec.structs.asdict(indexed.deck)
    row.update(problems=to_json(indexed.deck.problems), stamp=indexed.stamp, digest=indexed.digest)
    insert_rows(transaction, decks, list(row), [tuple(row.values())], on_conflict="REPLACE")


def drop_decks(transaction: Transaction, numbers: Iterable[int]) -> None:
    """Deletes decks with their search texts and lessons, but not their cards."""
    dropped = list(numbers)
    transaction.execute(delete(decks).where(in_list(decks.c.number, dropped)))
    for table in (texts, lessons):
        transaction.execute(delete(table).where(in_list(table.c.deck, dropped)))


def _rows(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[CardRow]:
    query = select(*(cards.c[name] for name in CardRow._fields)).where(*conditions)
    rows = transaction.execute(query.order_by(cards.c.deck, cards.c.position, cards.c.ordinal))
    found = list(map(CardRow._make, rows.all()))
    if shared := shared_notes.load(transaction, (row.note for row in found)):
        return [row._replace(note=shared.get(row.note, row.note)) for row in found]
    return found


def _as_stored(transaction: Transaction, rows: Sequence[CardRow]) -> Sequence[CardRow]:
    """Saves the rows' shared notes, and returns the rows with references in their place."""
    shared = (row.note for row in rows if shared_notes.is_shared(row.note, row.siblings))
    if references := shared_notes.save(transaction, shared):
        return [row._replace(note=references.get(row.note, row.note)) for row in rows]
    return rows


def present_keys(transaction: Transaction, ids: Iterable[str]) -> dict[str, str]:
    """Returns the key of each of these cards that is in a deck, by id."""
    return dict(rows_for(transaction, _KEYS, ids))


def in_decks(transaction: Transaction, numbers: Iterable[int]) -> list[CardRow]:
    """Returns the rows of the cards in these decks, in file order."""
    return _rows(transaction, in_list(cards.c.deck, numbers))


def with_media(transaction: Transaction, numbers: Iterable[int]) -> list[CardRow]:
    """Returns the rows in these decks that may name a picture or a sound."""
    # A note with many cards may be stored apart from its rows.
    may_have_media = cards.c.note.contains("![") | cards.c.kind.in_(("occlusion", "cloze"))
    return _rows(transaction, in_list(cards.c.deck, numbers), may_have_media)


def orphaned(transaction: Transaction) -> list[CardRow]:
    """Returns the rows of the studied cards that are in no deck any more."""
    return _rows(transaction, cards.c.deck.is_(None))


def same_text(
    transaction: Transaction, fingerprints: Iterable[str], *, shown: bool
) -> list[CardRow]:
    """Returns the cards in any deck that have one of these texts, and were or were not shown."""
    used = (func.length(cards.c.history) > 0) == shown
    return _rows(
        transaction, in_list(cards.c.fingerprint, fingerprints), cards.c.deck.is_not(None), used
    )


def spare_keys(transaction: Transaction) -> list[str]:
    """Returns the keys with a ~number, which cards get when their usual key is taken."""
    query = select(cards.c.key).where(cards.c.key.contains("~"), cards.c.deck.is_not(None))
    return sorted(transaction.scalars(query))


def renamed_outside(transaction: Transaction, numbers: Iterable[int]) -> set[str]:
    """Returns the ids of the renamed cards that are in other decks than these."""
    query = select(cards.c.id).where(cards.c.id.in_(select(aliases.c.card)))
    return set(
        transaction.scalars(query.where(cards.c.deck.is_not(None), ~in_list(cards.c.deck, numbers)))
    )


def last_number(transaction: Transaction) -> int:
    """Returns the highest row number of any card, or 0."""
    return transaction.scalar(select(func.max(cards.c.number))) or 0


def add(
    transaction: Transaction, new: Sequence[tuple[CardRow, tuple[int, int]]], ease_thousandths: int
) -> None:
    """Inserts new cards, each with the window of days on which it may be shown."""
    names = (*CardRow._fields, "opens_day", "closes_day", "ease_thousandths")
    stored = _as_stored(transaction, [row for row, _ in new])
    rows = [(*row, *window, ease_thousandths) for row, (_, window) in zip(stored, new, strict=True)]
    insert_rows(transaction, cards, names, rows)


def change(transaction: Transaction, rows: Sequence[CardRow]) -> None:
    """Overwrites the rows that have these numbers."""
    update_rows(transaction, cards, CardRow._fields, _as_stored(transaction, rows))


def shift(transaction: Transaction, rows: Iterable[CardRow]) -> None:
    """Saves only the line and position of each row, which is quicker than `change`."""
    places = [(row.number, row.line, row.position) for row in rows]
    update_rows(transaction, cards, ("number", "line", "position"), places)


def detach(transaction: Transaction, rows: Sequence[CardRow]) -> list[CardRow]:
    """Saves rows that have left their decks. Returns the studied ones, and deletes the rest."""
    change(transaction, rows)
    leaving = in_list(cards.c.number, [row.number for row in rows])
    untouched = (func.length(cards.c.history) == 0) & ~cards.c.seen & ~cards.c.suspended
    transaction.execute(delete(cards).where(leaving, untouched))
    return _rows(transaction, leaving)


def drop_merged(transaction: Transaction) -> None:
    """Drops the rows that turn out to be one card, and has their decks indexed again."""
    merged = transaction.execute(
        select(aliases.c.key, aliases.c.card)
        .join_from(aliases, cards, cards.c.id == aliases.c.key)
        .where(aliases.c.key != aliases.c.card)
    ).all()
    drop_cards(transaction, {card_id for pair in merged for card_id in pair})


def drop_cards(transaction: Transaction, ids: Collection[str]) -> None:
    """Drops the rows of these cards, and has their decks indexed again."""
    if ids:
        is_dropped = in_list(cards.c.id, ids)
        mark_stale(transaction, decks.c.number.in_(select(cards.c.deck).where(is_dropped)))
        transaction.execute(delete(cards).where(is_dropped))


def mark_stale(transaction: Transaction, *conditions: ColumnElement[bool]) -> None:
    """Marks these decks, by default all, to be indexed again."""
    transaction.execute(update(decks).where(*conditions).values(stamp="", digest=""))


def locate_cards(transaction: Transaction, deck_number: int | None = None) -> list[CardLocation]:
    """Returns where the cards of one deck stand, in order, or those of all decks, in no order."""
    query = select(
        cards.c.id,
        cards.c.key,
        cards.c.fingerprint,
        decks.c.name,
        cards.c.position,
        cards.c.ordinal,
    ).join_from(cards, decks, cards.c.deck == decks.c.number)
    if deck_number is not None:
        query = query.where(cards.c.deck == deck_number).order_by(cards.c.position, cards.c.ordinal)
    return list(map(CardLocation._make, transaction.execute(query).all()))
