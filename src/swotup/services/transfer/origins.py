"""Remembers what each file held when it was last imported, and knows a newer version of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from swotup.cardtext.encoding import fold
from swotup.deckfile.identity.versions import (
    first_wording,
    is_correction,
    pair_edited,
    pair_same,
)
from swotup.model.notes import AnyNote
from swotup.storage import meta
from swotup.storage.database import Transaction

_VERSION_MARK = re.compile(
    r"(?<![a-z])(?:v|ver|version|rev)\W?\d[\d.]*|\(\d+\)|\d{4}-\d\d-\d\d|[\W_]"
    r"|(?<![a-z])(?:copy|final|new|old|updated?|corrected|fixed|revised)(?![a-z])"
)


class Origin(Struct, array_like=True, gc=False):
    """A note as it was last imported, and the cards that it became. It is stored."""

    note: AnyNote
    ids: dict[int, str]
    """By ordinal."""
    is_known: bool = True
    """If not, `note` is only what the deck holds now, which the student may have edited."""


class ImportedFile(Struct):
    """What one file gave to one deck."""

    name: str | None
    """None stands for whatever was imported before these records were kept."""
    origins: list[Origin]


class EarlierVersion(NamedTuple):
    file: ImportedFile
    origins: dict[int, Origin]
    """By the index of the note in the new version."""


def load_files(transaction: Transaction, deck: str) -> list[ImportedFile]:
    return meta.get_packed(transaction, f"origins of {deck}", list[ImportedFile]) or []


def save_files(transaction: Transaction, deck: str, files: Sequence[ImportedFile]) -> None:
    meta.put_packed(transaction, f"origins of {deck}", files)


def earlier_version(
    files: Sequence[ImportedFile], name: str, notes: Sequence[AnyNote]
) -> EarlierVersion | None:
    """Returns the file that these notes are a newer version of, if any is.

    Names change between versions, and different files share them, so the notes decide.
    """
    best, most = None, 0
    for file in files:
        old = [origin.note for origin in file.origins]
        same = pair_same(old, notes)
        # Unrelated files may both number their cards.
        shared = sum(
            old[was] == notes[now]
            or is_correction(first_wording(old[was]), first_wording(notes[now]))
            for now, was in same.items()
        )
        is_namesake = file.name is not None and _bare(file.name) == _bare(name)
        if not (shared or is_namesake):
            continue
        edited = pair_edited(old, notes, same)
        paired = shared + len(edited)
        if is_namesake:
            is_version = 2 * paired >= min(len(old), len(notes))
        elif file.name is None:
            is_version = 2 * paired > min(len(old), len(notes)) and 2 * shared >= paired
        else:
            is_most = 2 * paired >= len(notes) or 10 * paired >= 9 * len(old)
            is_version = is_most and 2 * paired > len(old) and 2 * shared >= paired
        if is_version and paired + is_namesake > most:
            origins = {now: file.origins[was] for now, was in (same | edited).items()}
            best, most = EarlierVersion(file, origins), paired + is_namesake
    return best


def _bare(name: str) -> str:
    """Returns a file's name without what tells its versions apart, such as "-v2" or " (1)"."""
    return _VERSION_MARK.sub("", fold(name))
