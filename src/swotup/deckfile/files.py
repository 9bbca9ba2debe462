"""The limits of a deck file, and loading and saving one without ever leaving half of it."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
lazy import shutil

from swotup.errors import UserError
lazy from swotup.cardtext.encoding import decode

MAX_DECK_BYTES = 100_000_000
MAX_CARD_CHARACTERS = 100_000
MAX_DEPTH = 20
MAX_PROBLEMS = 1000
"""Reading stops after this many syntax errors: such a file is no deck."""

TOO_LARGE = f"a deck holds at most {MAX_DECK_BYTES // 10**6} MB. Split it."


class Loaded(NamedTuple):
    data: bytes
    text: str
    encoding: str

    def encoded(self, text: str) -> bytes:
        """Encodes new text as the file was, or as UTF-8 if that would not read back the same."""
        if self.data.startswith(codecs.BOM_UTF16_BE):
            return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
        with suppress(UnicodeError, UserError):
            data = text.encode(self.encoding)
            if self.encoding in ("ascii", "utf-8") or decode(data)[0] == text:
                return data
        return text.encode()


def load(path: Path) -> Loaded:
    try:
        if path.stat().st_size > MAX_DECK_BYTES:
            raise UserError(TOO_LARGE)
        data = path.read_bytes()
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
            file.flush()
            os.fsync(file.fileno())
        if (path.read_bytes() if path.exists() else None) != expected:
            cause = "exists already" if expected is None else "was changed by another program"
            raise UserError(f"{path} {cause}. Nothing was written.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path, which on success replaces `path` or what that links to."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".swotup-{os.urandom(6).hex()}.tmp")
    try:
        yield temporary
        temporary.replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def remove(path: Path, expected: bytes) -> None:
    """Deletes the file, if it still holds `expected`."""
    with suppress(OSError):
        if path.read_bytes() == expected:
            path.unlink()
