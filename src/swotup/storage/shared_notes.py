"""Stores a long note once, however many cards it gives. Their rows hold a reference to it."""

from collections.abc import Iterable

from sqlalchemy import delete, select

from swotup.cardtext.encoding import digest
from swotup.storage.bulk import in_list, insert_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import cards, notes

_MARK = "#"
_SHARED_ABOVE_CHARACTERS = 10_000
"""Of all its copies together."""


def is_shared(note: str, siblings: int) -> bool:
    return siblings > 2 and siblings * len(note) > _SHARED_ABOVE_CHARACTERS


def save(transaction: Transaction, encoded: Iterable[str]) -> dict[str, str]:
    """Stores the notes, and returns the reference of each."""
    references = {note: _MARK + digest(note) for note in set(encoded)}
    rows = list(references.items())
    insert_rows(transaction, notes, ("note", "reference"), rows, on_conflict="REPLACE")
    return references


def load(transaction: Transaction, stored: Iterable[str]) -> dict[str, str]:
    """Returns the encoded note for each reference among these values of `cards.note`."""
    references = {value for value in stored if value.startswith(_MARK)}
    if not references:
        return {}
    rows = transaction.execute(select(notes).where(in_list(notes.c.reference, references)))
    return {row.reference: row.note for row in rows}


def drop_unused(transaction: Transaction) -> None:
    in_use = select(cards.c.note).where(cards.c.note.startswith(_MARK))
    transaction.execute(delete(notes).where(notes.c.reference.not_in(in_use)))
