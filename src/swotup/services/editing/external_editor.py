"""Opens a deck in the user's own editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from swotup.deckfile import files
from swotup.errors import UserError
from swotup.services.editing.deck_writer import writable_path
from swotup.services.store import Store

_USUAL_EDITORS = ("nano", "vi", "notepad")
# The editors that go to a line when given +LINE, and those that take PATH:LINE after some flags.
_PLUS_LINE = {
    "vi", "vim", "nvim", "gvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe",
    "gedit",
}  # fmt: skip
_COLON_LINE = {"hx": [], "subl": [], "zed": [], "code": ["--goto"], "codium": ["--goto"]}
_RETURN_AT_ONCE = {"code", "codium", "subl", "zed"}
_ADVICE = "Set VISUAL or EDITOR to your editor's command, such as nano."


def editor_command(path: Path, line: int | None = None) -> list[str]:
    """Returns the command that opens the file in the user's editor, at the line if it can."""
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not chosen and os.isatty(0):
        chosen = next(filter(shutil.which, _USUAL_EDITORS), "")
    if not chosen:
        raise UserError(f"No editor was found for {path}. {_ADVICE}")
    try:
        words = [chosen] if shutil.which(chosen) else shlex.split(chosen, posix=os.name != "nt")
    except ValueError:
        words = []
    program = shutil.which(os.path.expanduser(words[0].strip('"'))) if words else None  # noqa: PTH111
    if program is None:
        raise UserError(f'The editor "{chosen}" was not found. {_ADVICE}')
    name, command = Path(program).stem.lower(), [program, *words[1:]]
    if name in _RETURN_AT_ONCE and not {"-w", "--wait"} & set(words):
        command.append("--wait")
    if line and name in _COLON_LINE:
        return [*command, *_COLON_LINE[name], f"{path}:{line}"]
    if line and name in _PLUS_LINE:
        command.append(f"+{line}")
    return [*command, str(path)]


def open_in_editor(store: Store, name: str, line: int | None = None) -> str:
    """Opens a deck in the user's editor, waits for it, and returns the deck's path."""
    original, path = Path(store.library.decks[name].path), writable_path(store, name)
    command = editor_command(path, line)
    copy = None if path == original else files.load(original).data
    if copy is not None:
        files.save(path, copy, None)
    try:
        status = subprocess.call(command)
    except OSError as error:
        raise UserError(f"Cannot run {command[0]}: {error.strerror}. {_ADVICE}") from None
    finally:
        if copy is not None:
            # A copy that was only looked at would hide the corrections of later releases.
            files.remove(path, copy)
        store.library.refresh()
    if status:
        raise UserError(f"{Path(command[0]).name} stopped with status {status}.")
    deck = store.library.decks.get(name)
    return deck.path if deck else str(path)
