"""Keeps the latest changes to schedules and decks on disk, for a later command to undo."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from swotup.deckfile.disk import flush_to_disk
from swotup.deckfile.files import replacing
from swotup.errors import UserError
from swotup.model.events import AnyPayload, Undo
from swotup.model.settings import Settings
from swotup.services.store import Store
from swotup.storage import events

UNDO_STEPS = 30


class Logged(Struct, tag=True):
    """Events that were logged together."""

    first_id: int
    count: int


class Moved(Struct, tag=True):
    """A deck, or a folder with its decks, that got another name."""

    old: str
    new: str
    decks: list[str]
    """By their old names."""


class Rewritten(Struct, tag=True):
    """A deck file that was changed or removed. None stands for no file."""

    name: str
    path: str
    before: bytes | None
    after_digest: str | None
    ids_before: list[dict[int, str]]
    copied_media: list[str] = []


class SettingsChanged(Struct, tag=True):
    before: Settings
    after: Settings


class UndoStep(Struct):
    description: str
    parts: list[Logged | Moved | Rewritten | SettingsChanged]


def remember(store: Store, step: UndoStep) -> str:
    """Saves a step as the latest, and returns its description as a sentence."""
    earlier = _files(store)
    number = int(earlier[-1].stem) + 1 if earlier else 1
    with replacing(_folder(store) / f"{number:08}.step") as draft:
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(msgspec.msgpack.encode(step))
            flush_to_disk(file)
    for old in earlier[: 1 - UNDO_STEPS]:
        with suppress(OSError):
            old.unlink()
    return f"{step.description}."


def latest_step(store: Store) -> tuple[Path, UndoStep]:
    """Returns the latest step that can be read, and its file."""
    for path in reversed(_files(store)):
        with suppress(OSError, msgspec.DecodeError):
            return path, msgspec.msgpack.decode(path.read_bytes(), type=UndoStep)
    raise UserError("There is nothing to undo.")


def record_step(store: Store, description: str, entries: Sequence[tuple[str, AnyPayload]]) -> str:
    """Logs the entries as one step that can be undone, and returns what to tell the student."""
    if not entries:
        raise UserError("There is no card for that to change.")
    first, *_ = store.record(entries)
    return remember(store, UndoStep(description, [Logged(first.id, len(entries))]))


def undo_events(store: Store, logged: Logged) -> None:
    with store.database.write() as transaction:
        found = events.run_from(transaction, logged.first_id, logged.count)
        store.log.record(transaction, [(event.subject, Undo(event.id)) for event in found])


def _folder(store: Store) -> Path:
    return store.home.backups / "undo"


def _files(store: Store) -> list[Path]:
    return sorted(_folder(store).glob("[0-9]" * 8 + ".step"))
