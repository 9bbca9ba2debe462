"""Keeps the notes of imported Anki packages as they came, for the way back."""

from collections.abc import Iterable
from typing import Any

from msgspec import json

from swotup.exchange.anki.originals import Original
from swotup.exchange.result import ImportData
from swotup.storage import meta
from swotup.storage.database import Transaction

_PREFIX = "anki "


def save_originals(transaction: Transaction, imported: ImportData) -> None:
    rows = [(_PREFIX + key, json.encode(one).decode()) for key, one in imported.originals.items()]
    meta.put_many(transaction, rows)


def load_originals(
    transaction: Transaction, keys: Iterable[str]
) -> tuple[dict[str, Original], dict[str, dict[str, Any]]]:
    """Returns those of the notes that are kept, by key, and their note types, by digest."""
    notes = _load(transaction, keys, Original)
    return notes, _load(transaction, {note.type_digest for note in notes.values()}, dict[str, Any])


def _load[T](transaction: Transaction, keys: Iterable[str], kind: type[T]) -> dict[str, T]:
    decode = json.Decoder(kind).decode
    found = meta.get_many(transaction, (_PREFIX + key for key in keys))
    return {name.removeprefix(_PREFIX): decode(value) for name, value in found.items()}
