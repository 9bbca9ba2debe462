"""The index of the deck files."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Row, delete, func, select, update

from swotup.model.card import Deck, Problem
from swotup.storage.bulk import in_list, insert_rows, to_json, update_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import aliases, cards, decks, texts

_decode_problems = msgspec.json.Decoder(tuple[Problem, ...]).decode


class IndexedDeck(NamedTuple):
    deck: Deck
    stamp: str
    digest: str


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


def load_decks(transaction: Transaction) -> dict[str, IndexedDeck]:
    return {
        name: IndexedDeck(
            Deck(number, name, path, title, description, count, _decode_problems(problems)),
            stamp,
            digest,
        )
        for number, name, path, title, description, count, problems, stamp, digest in (
            transaction.execute(select(decks)).all()
        )
    }


def save_decks(transaction: Transaction, indexed: Iterable[IndexedDeck]) -> None:
    rows = [
        (*msgspec.structs.astuple(deck)[:-1], to_json(deck.problems), stamp, digest)
        for deck, stamp, digest in indexed
    ]
    insert_rows(transaction, decks, decks.c.keys(), rows, on_conflict="REPLACE")


def drop_decks(transaction: Transaction, numbers: Iterable[int]) -> None:
    doomed = list(numbers)
    transaction.execute(delete(decks).where(in_list(decks.c.number, doomed)))
    transaction.execute(delete(texts).where(in_list(texts.c.deck, doomed)))


def _entries(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[CardRow]:
    query = select(*(cards.c[name] for name in CardRow._fields)).where(*conditions)
    rows = transaction.execute(query.order_by(cards.c.deck, cards.c.position, cards.c.ordinal))
    return list(map(CardRow._make, rows.all()))


def in_decks(transaction: Transaction, numbers: Iterable[int]) -> list[CardRow]:
    return _entries(transaction, in_list(cards.c.deck, numbers))


def orphaned(transaction: Transaction) -> list[CardRow]:
    return _entries(transaction, cards.c.deck.is_(None))


def same_text(
    transaction: Transaction, fingerprints: Iterable[str], *, shown: bool
) -> list[CardRow]:
    """Cards in a deck that have one of these texts, and have or have never been shown."""
    used = (func.length(cards.c.history) > 0) == shown
    return _entries(
        transaction, in_list(cards.c.fingerprint, fingerprints), cards.c.deck.is_not(None), used
    )


def spare_keys(transaction: Transaction) -> list[str]:
    query = select(cards.c.key).where(cards.c.key.contains("~"), cards.c.deck.is_not(None))
    return sorted(transaction.scalars(query))


def renamed_outside(transaction: Transaction, numbers: Iterable[int]) -> set[str]:
    """The ids that a key could mean, but that are held by cards of other decks."""
    query = select(cards.c.id).where(cards.c.id.in_(select(aliases.c.card)))
    return set(
        transaction.scalars(query.where(cards.c.deck.is_not(None), ~in_list(cards.c.deck, numbers)))
    )


def last_number(transaction: Transaction) -> int:
    return transaction.scalar(select(func.max(cards.c.number))) or 0


def add(transaction: Transaction, rows: Sequence[tuple[object, ...]]) -> None:
    """Each row is an entry without `left_deck`, then the window and ease of a new card."""
    names = [name for name in CardRow._fields if name != "left_deck"]
    insert_rows(transaction, cards, (*names, "opens_day", "closes_day", "ease_thousandths"), rows)


def drop_cards(transaction: Transaction, deck_number: int) -> None:
    transaction.execute(delete(cards).where(cards.c.deck == deck_number))


def change(transaction: Transaction, entries: Sequence[CardRow]) -> None:
    update_rows(transaction, cards, CardRow._fields, entries)


def shift(transaction: Transaction, places: Sequence[tuple[int, int, int]]) -> None:
    """Gives each card, by its number, a new line and position."""
    update_rows(transaction, cards, ("number", "line", "position"), places)


def detach(transaction: Transaction, entries: Collection[CardRow]) -> list[CardRow]:
    """Takes cards out of their decks. Returns those that were studied, and so are kept."""
    numbers = [entry.number for entry in entries]
    change(transaction, list(entries))
    leaving = in_list(cards.c.number, numbers)
    blank = (func.length(cards.c.history) == 0) & ~cards.c.seen & ~cards.c.suspended
    transaction.execute(delete(cards).where(leaving, blank))
    return _entries(transaction, leaving)


def drop_merged(transaction: Transaction) -> None:
    """Drops the rows that turn out to be one card, and has their decks indexed again."""
    merged = transaction.execute(
        select(aliases.c.key, aliases.c.card)
        .join_from(aliases, cards, cards.c.id == aliases.c.key)
        .where(aliases.c.key != aliases.c.card)
    ).all()
    if merged:
        doomed = in_list(cards.c.id, {card_id for pair in merged for card_id in pair})
        holders = decks.c.number.in_(select(cards.c.deck).where(doomed))
        mark_stale(transaction, holders)
        transaction.execute(delete(cards).where(doomed))


def mark_stale(transaction: Transaction, *conditions: ColumnElement[bool]) -> None:
    """Has these decks, by default all, indexed again."""
    transaction.execute(update(decks).where(*conditions).values(stamp="", digest=""))


def card_places(transaction: Transaction, deck: int) -> Iterable[tuple[int, int, str]]:
    """The position, ordinal and id of each card, in order."""
    query = select(cards.c.position, cards.c.ordinal, cards.c.id).where(cards.c.deck == deck)
    rows = transaction.execute(query.order_by(cards.c.position, cards.c.ordinal)).all()
    return [(position, ordinal, card_id) for position, ordinal, card_id in rows]


def cards_in_decks(transaction: Transaction) -> list[Row[str, str, str, str, int, int]]:
    """The id, key, fingerprint, deck, position and ordinal of each card that is in a deck."""
    columns = (cards.c.id, cards.c.key, cards.c.fingerprint, decks.c.name)
    query = select(*columns, cards.c.position, cards.c.ordinal)
    return list(transaction.execute(query.join_from(cards, decks, cards.c.deck == decks.c.number)))
