"""Copies pictures and sounds to where their cards are. No original is moved or overwritten."""

import filecmp
import os
import shlex
import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath
from urllib.parse import unquote

from msgspec.structs import replace

from swotup.deckfile.disk import flush_to_disk
from swotup.deckfile.files import replacing
from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.names import file_name, short_hash
from swotup.model.card import Deck, Problem
from swotup.model.notes import decode_note
from swotup.services.library import discovery
from swotup.storage import index
from swotup.storage.database import Transaction

type _Relinker[T] = Callable[[T, Callable[[str], str | None]], T]
type _Origins = Mapping[tuple[str, str], Path]
"""The folder in which a card found a file, by the card's fingerprint and the file's path."""


class MediaCopier:
    """Copies files into a deck's folder, and remembers the copies that it made."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.made: list[Path] = []

    def attach(self, file: Path) -> str:
        """Returns the path by which a card names the file, which is copied in if need be."""
        if not os.path.isfile(file):  # noqa: PTH113 - Path.is_file raises on an overlong name
            raise UserError(f"There is no file {file}.")
        if not media.kind(file):
            raise UserError(f"{file.name} is not a picture, a sound or a video.")
        real, folder = file.resolve(), self.folder.resolve()
        if real.is_relative_to(folder) and media.kind(real):
            return real.relative_to(folder).as_posix()
        return f"{media.FOLDER}/{self._copy_to_media_folder(file, file.name)}"

    def carry[T](self, notes: Mapping[int, T], source: Path, relink: _Relinker[T]) -> dict[int, T]:
        """Copies the media of notes or lessons that come from a deck in the folder `source`.

        Returns those that must be rewritten, because another file has the name of theirs.
        """

        @cache
        def copy(path: str) -> str | None:
            file = media.locate(source, path)
            if file is None or self.copy_as(file, path):
                return None
            return self._copy_to_media_folder(file, PurePath(path).name)

        if source == self.folder:
            return {}
        relinked = {place: relink(note, copy) for place, note in notes.items()}
        return {place: note for place, note in relinked.items() if note != notes[place]}

    def copy_as(self, file: Path, path: str) -> bool:
        """Copies the file to `path` if that is free, and returns whether its content is there."""
        target = self.folder / path
        if not Path(os.path.realpath(target)).is_relative_to(os.path.realpath(self.folder)):
            return False
        try:
            if os.path.lexists(target):
                return target.is_file() and filecmp.cmp(file, target, shallow=False)
            with file.open("rb") as original, replacing(target) as draft:
                draft.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("xb") as copy:
                    shutil.copyfileobj(original, copy)
                    flush_to_disk(copy)
        except OSError as error:
            raise UserError(f"Cannot copy {file}: {error.strerror}.") from None
        self.made.append(target)
        return True

    def _copy_to_media_folder(self, file: Path, name: str) -> str:
        wanted = PurePath(file_name(name))
        if self.copy_as(file, f"{media.FOLDER}/{wanted}"):
            return wanted.name
        with suppress(OSError):
            other = wanted.with_stem(f"{wanted.stem}-{short_hash(file.read_bytes())}")
            if self.copy_as(file, f"{media.FOLDER}/{other}"):
                return other.name
        raise UserError(f"Cannot copy {name} into {self.folder / media.FOLDER}.")


def typed_path(text: str) -> Path:
    """Returns the file that a user typed, or dropped on the terminal, which may quote its path."""
    spellings = [text, text.strip("'\""), unquote(text.removeprefix("file://"))]
    with suppress(ValueError):
        spellings.append(" ".join(shlex.split(text)))
    paths = list(map(os.path.expanduser, spellings))
    return Path(next(filter(os.path.isfile, paths), paths[0]))


def discard_unused(copies: Collection[Path], decks: Iterable[Deck]) -> None:
    """Deletes those of a `MediaCopier`'s copies that no deck mentions."""
    unused = set(copies)
    for deck in decks:
        if within := [copy for copy in unused if copy.is_relative_to(Path(deck.path).parent)]:
            data = discovery.read_bytes(deck.path)
            if isinstance(data, str):
                return
            # Only the plain letters of a name are the same in every encoding and quoting.
            text = unquote(data.replace(b"\0", b"").decode("ascii", "ignore"))
            text = "".join(filter(_is_plain, text))
            unused -= {copy for copy in within if "".join(filter(_is_plain, copy.name)) in text}
    for copy in unused:
        with suppress(OSError):
            copy.unlink()
            if copy.parent.name == media.FOLDER:
                copy.parent.rmdir()


def _is_plain(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == ".")


def media_origins(transaction: Transaction, decks: Iterable[Deck]) -> _Origins:
    """Returns where the cards of these decks find their media, for `follow_cards`."""
    folders = {deck.number: Path(deck.path).parent for deck in decks}
    paths = cache(lambda note: media.note_paths(decode_note(note)))
    return {
        (row.fingerprint, path): folders[row.deck]
        for row in index.with_media(transaction, folders)
        for path in paths(row.note)
        if row.deck is not None
    }


def follow_cards(transaction: Transaction, origins: _Origins, names: Iterable[str]) -> None:
    """Copies media to the named decks, for the cards that were moved or copied there by hand."""
    indexed = index.load_decks(transaction)
    for entry in (indexed[name] for name in names):
        copier, problems, seen = MediaCopier(Path(entry.deck.path).parent), [], set()
        for row in index.with_media(transaction, [entry.deck.number]):
            for path in media.note_paths(decode_note(row.note)):
                source = origins.get((row.fingerprint, path), copier.folder)
                if source == copier.folder or path in seen:
                    continue
                seen.add(path)
                # A deck must open even in a read-only folder; `check` then names what is missing.
                with suppress(UserError):
                    if (file := media.locate(source, path)) and not copier.copy_as(file, path):
                        message = f"{path} is not the file that this card had. That is {file}."
                        problems.append(Problem(row.line, message, warning=True, misleads=True))
        if problems:
            deck = replace(entry.deck, problems=(*entry.deck.problems, *problems))
            index.save_deck(transaction, entry._replace(deck=deck))
