"""Takes back the latest of the steps in `undo_steps`."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from pathlib import Path

from swotup.cardtext.encoding import digest
from swotup.deckfile import files
from swotup.errors import UserError
from swotup.model.settings import Settings
from swotup.services.editing.deck_writer import ids_by_place
from swotup.services.editing.decks import move
from swotup.services.editing.undo_steps import (
    Logged,
    Moved,
    Rewritten,
    SettingsChanged,
    latest_step,
    undo_events,
)
from swotup.services.library import discovery
from swotup.services.library.deck_media import discard_unused
from swotup.services.library.library import WrittenFiles
from swotup.services.store import Store


def undo_latest(store: Store, *, skip: bool = False) -> str:
    """Takes back the latest step, or with `skip` only forgets it. Returns what to tell."""
    file, step = latest_step(store)
    what = step.description[0].lower() + step.description[1:]
    store.library.refresh()
    try:
        for _, group in groupby(() if skip else reversed(step.parts), type):
            parts = list(group)
            # Files go back together, so that a card that was moved is never in none.
            if rewritten := [part for part in parts if isinstance(part, Rewritten)]:
                _restore(store, rewritten)
            for part in parts:
                if isinstance(part, Logged):
                    undo_events(store, part)
                elif isinstance(part, Moved):
                    decks = [part.new + name.removeprefix(part.old) for name in part.decks]
                    move(store, Moved(part.new, part.old, decks))
                elif isinstance(part, SettingsChanged):
                    _revert_settings(store, part)
    except UserError as error:
        raise UserError(
            f'Cannot undo "{what}". {error} `swotup undo --skip` passes over this step.'
        ) from None
    file.unlink(missing_ok=True)
    return f"{'Passed over' if skip else 'Undone'}: {what}."


def _restore(store: Store, latest_first: Sequence[Rewritten]) -> None:
    """Gives each file its earliest content, unless one has been changed since."""
    earliest = {part.path: part for part in latest_first}
    latest = {part.path: part for part in reversed(latest_first)}

    def write() -> WrittenFiles:
        present: dict[str, bytes | None] = {}
        for path, part in latest.items():
            data = discovery.read_bytes(path) if Path(path).exists() else None
            is_as_left = (None if data is None else digest(data)) == part.after_digest
            if isinstance(data, str) or not (is_as_left or data == earliest[path].before):
                raise UserError(f"{part.name} has been changed since.")
            present[path] = data
        # The files that were removed come first.
        for path in sorted(present, key=lambda path: present[path] is not None):
            part, data = earliest[path], present[path]
            if part.before is None:
                files.remove(Path(path), data or b"")
            elif part.before != data:
                files.save(Path(path), part.before, data)
                store.library.copies.put_back_media(part.name, Path(path))
        return WrittenFiles(ids_by_place({p.name: p.ids_before for p in earliest.values()}))

    store.library.change(write)
    copies = [Path(copy) for part in latest_first for copy in part.copied_media]
    discard_unused(copies, store.library.decks.values())


def _revert_settings(store: Store, change: SettingsChanged) -> None:
    """Takes back the entries that the step added or removed, and keeps any made since."""

    def reverted[T](entries: Callable[[Settings], Collection[T]]) -> list[T]:
        before, after = entries(change.before), entries(change.after)
        kept = [entry for entry in entries(store.settings) if entry in before or entry not in after]
        return [*dict.fromkeys([*kept, *(entry for entry in before if entry not in after)])]

    store.change_settings(
        hidden_decks=reverted(lambda settings: settings.hidden_decks),
        linked_decks=reverted(lambda settings: settings.linked_decks),
        decks=dict(reverted(lambda settings: settings.decks.items())),
    )
    store.library.refresh()
