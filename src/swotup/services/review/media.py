"""A card's pictures and sounds, and the system's viewer for them."""

import atexit
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
lazy import shutil
lazy import tempfile

from swotup.errors import UserError
from swotup.exchange import media
from swotup.model.card import Card
from swotup.model.masks import Overlay
from swotup.model.notes import AnyNote
from swotup.model.sides import searchable_text
from swotup.services.store import Store
lazy from swotup.exchange.pictures.decoder import is_markup
lazy from swotup.exchange.pictures.load import load_picture, with_masks


def media_files(store: Store, card: Card, *, answered: bool = True) -> list[Path]:
    """Returns the card's media inside its deck's folder; until answered, only the question's."""
    deck = store.library.decks.get(card.deck)
    if deck is None:
        return []
    texts = [card.question, searchable_text(card.note) if answered else ""]
    folder = Path(deck.path).parent
    found = (media.locate(folder, path) for text in texts for path in media.paths(text))
    return list(dict.fromkeys(filter(None, found)))


def has_pictures(note: AnyNote) -> bool:
    return any(media.kind(path) == "picture" for path in media.paths(searchable_text(note)))


def locate_media(store: Store, deck: str, path: str) -> Path | None:
    """Returns the file that a card of the deck names, if it lies in the deck's folder tree."""
    if known := store.library.decks.get(deck):
        return media.locate(Path(known.path).parent, path)
    # The form previews cards of a deck that is yet to be made.
    return media.locate(store.home.decks, str(Path(deck).parent / path))


def open_media(path: Path, overlay: Overlay | None = None) -> None:
    """Opens a file in the system's viewer, detached from the terminal and without waiting."""
    if not media.kind(path):
        raise UserError(f"{path} is not a picture, a sound or a video, so it was not opened.")
    path = _fit_for_viewer(path, overlay)
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            subprocess.Popen(
                [opener, path.absolute()],
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                start_new_session=True,
            )
    except OSError as error:
        raise UserError(f"No viewer could be started. The file is {path}") from error


def _fit_for_viewer(path: Path, overlay: Overlay | None) -> Path:
    """Returns the file, or a PNG of it if it has masks or could hold scripts, as an SVG can."""
    try:
        with path.open("rb") as file:
            if not (overlay or path.suffix.lower() == ".svg" or is_markup(file)):
                return path
        picture = with_masks(load_picture(path), overlay)
        copy = Path(tempfile.mkdtemp(dir=_scratch_folder()), "picture.png")
        picture.save(copy, compress_level=1)
    except (OSError, UserError) as error:
        raise UserError(f"{path.name} was not opened. {error}") from error
    return copy


@cache
def _scratch_folder() -> str:
    folder = tempfile.mkdtemp(prefix="swotup-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
