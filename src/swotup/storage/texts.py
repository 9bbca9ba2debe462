"""The text that searches go through, a deck at a time."""

import secrets
from collections.abc import Iterable, Iterator

import msgspec
from sqlalchemy import select

from swotup.model.deck_texts import DeckTexts
from swotup.storage.bulk import among, insert_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import decks, texts

_decode = msgspec.msgpack.Decoder(DeckTexts).decode
_BY_NAME = select(decks.c.name).join(texts, texts.c.deck == decks.c.number).order_by(decks.c.name)


def save(transaction: Transaction, deck_number: int, content: DeckTexts) -> None:
    row = (deck_number, secrets.randbits(63), msgspec.msgpack.encode(content))
    insert_rows(transaction, texts, texts.c.keys(), [row], on_conflict="REPLACE")


def versions(transaction: Transaction) -> dict[str, int]:
    """By deck name, in order: a number that changes whenever the deck is indexed."""
    rows = transaction.execute(_BY_NAME.add_columns(texts.c.version)).all()
    return {name: version for name, version in rows}  # noqa: C416 - mypy takes no Row for a pair


def load(transaction: Transaction, names: Iterable[str]) -> Iterator[tuple[str, DeckTexts]]:
    query = _BY_NAME.add_columns(texts.c.content).where(among(decks.c.name, names))
    return ((name, _decode(content)) for name, content in transaction.execute(query))
