"""Keeps the notes of imported Anki packages as they came, for the way back."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Raw, json

from swotup.exchange.anki.originals import Original
from swotup.exchange.result import ImportData
from swotup.storage import meta
from swotup.storage.database import Transaction


def save_originals(transaction: Transaction, imported: ImportData) -> None:
    for name, keys in _by_row(imported.originals).items():
        kept = meta.get_packed(transaction, name, dict[str, Raw]) or {}
        meta.put_packed(transaction, name, kept | {key: imported.originals[key] for key in keys})


def load_originals(
    transaction: Transaction, keys: Iterable[str]
) -> tuple[dict[str, Original], dict[str, dict[str, Any]]]:
    """Returns those of the notes that are kept, by key, and their note types, by digest."""
    notes = _load(transaction, keys, Original)
    return notes, _load(transaction, {note.type_digest for note in notes.values()}, dict[str, Any])


def _load[T](transaction: Transaction, keys: Iterable[str], kind: type[T]) -> dict[str, T]:
    decode = json.Decoder(kind).decode
    found: dict[str, T] = {}
    for name, wanted in _by_row(keys).items():
        kept = meta.get_packed(transaction, name, dict[str, Raw]) or {}
        found |= {key: decode(kept[key]) for key in wanted if key in kept}
    return found


def _by_row(keys: Iterable[str]) -> dict[str, list[str]]:
    """Groups keys, which are hashes, into 16 rows: one note alone would not compress."""
    rows = defaultdict(list)
    for key in keys:
        rows[f"anki {key[0]}"].append(key)
    return rows
