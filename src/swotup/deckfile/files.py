"""The limits of a deck file, and loading and saving one without ever leaving half of it."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
lazy import shutil

from swotup.deckfile.disk import flush_to_disk, patiently
from swotup.errors import UserError
lazy from swotup.cardtext.encoding import decode, describe_guess, is_guess

MAX_DECK_BYTES = 100_000_000
MAX_CARD_CHARACTERS = 100_000
MAX_DEPTH = 20
MAX_PROBLEMS = 1000
"""Reading stops after this many syntax errors or invalid cards: such a file is no deck."""

TOO_MANY_ERRORS = "too many errors: the rest of the file was not read."
TOO_LARGE = f"a deck holds at most {MAX_DECK_BYTES // 10**6} MB. Split it."


class Loaded(NamedTuple):
    data: bytes
    text: str
    encoding: str

    @property
    def is_guessed(self) -> bool:
        return is_guess(self.text, self.encoding)

    def encoded(self, text: str) -> bytes:
        """Encodes new text as the file was. A guessed encoding that cannot hold it is refused."""
        if self.is_guessed:
            with suppress(UnicodeError, UserError):
                data = text.encode(self.encoding)
                if decode(data)[0] == text and self.text.encode(self.encoding) == self.data:
                    return data
            raise self.refusal()
        if self.data.startswith(codecs.BOM_UTF16_BE):
            return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
        return text.encode(self.encoding if self.encoding.lower().startswith("utf") else "utf-8")

    def refusal(self) -> UserError:
        """Returns the error for a change that would make guessed letters permanent."""
        guess = describe_guess(self.text, self.encoding)
        return UserError(f"Not saved: the deck {guess}. Save it as UTF-8 in your editor first.")


def load(path: Path) -> Loaded:
    try:
        if path.stat().st_size > MAX_DECK_BYTES:
            raise UserError(TOO_LARGE)
        data = patiently(path.read_bytes)
        return Loaded(data, *decode(data))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def save(path: Path, data: bytes, expected: bytes | None) -> None:
    """Writes the file atomically, if it still holds `expected` (or is absent, if that is None)."""
    if len(data) > MAX_DECK_BYTES:
        raise UserError(f"{path}: {TOO_LARGE}")
    with replacing(path) as temporary:
        if expected is not None and path.exists() and not os.access(path, os.W_OK):
            raise UserError(f"{path} is read-only. Nothing was written.")
        temporary.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            if path.exists():
                shutil.copymode(path, temporary)
            file.write(data)
            flush_to_disk(file)
        if (patiently(path.read_bytes) if path.exists() else None) != expected:
            cause = "exists already" if expected is None else "was changed by another program"
            raise UserError(f"{path} {cause}. Nothing was written.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path, which on success replaces `path` or what that links to."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".swotup-{os.urandom(6).hex()}.tmp")
    try:
        yield temporary
        patiently(temporary.replace, target)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def remove(path: Path, expected: bytes) -> None:
    """Deletes the file, if it still holds `expected`."""
    with suppress(OSError):
        if path.read_bytes() == expected:
            patiently(path.unlink)
