"""A card's pictures and sounds, and the system's viewer for them."""

import os
import subprocess
import sys
from pathlib import Path

from swotup.errors import UserError
from swotup.exchange import media
from swotup.model.card import Card
from swotup.model.sides import searchable_text
from swotup.services.store import Store


def media_files(store: Store, card: Card, *, answered: bool = True) -> list[Path]:
    """Returns the card's media inside its deck's folder; until answered, only the question's."""
    deck = store.library.decks.get(card.deck)
    if deck is None:
        return []
    texts = [card.question, searchable_text(card.note) if answered else ""]
    folder = Path(deck.path).parent
    found = (media.locate(folder, path) for text in texts for path in media.paths(text))
    return list(dict.fromkeys(filter(None, found)))


def open_media(path: Path) -> None:
    """Opens a file in the system's viewer, detached from the terminal and without waiting."""
    if not media.kind(path):
        raise UserError(f"{path} is not a picture, a sound or a video, so it was not opened.")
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
