"""The zip around an Anki collection: its database and its media, unpacked within size limits."""

import json
import lzma
import sqlite3
import sys
import unicodedata
import zipfile
import zlib
from collections.abc import Generator, Iterator
from compression import zstd
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from swotup.errors import UserError
from swotup.exchange.anki import protobuf
from swotup.exchange.result import MediaSource

MAX_DATABASE_BYTES = 1000 * 10**6
MAX_MEDIA_BYTES = 20 * 10**9
MAX_MEDIA_LIST_BYTES = 20 * 10**6
MAX_EXPANSION = 100
"""Beyond `_SMALL_BYTES`, no real collection or set of media is this many times its package."""

_SMALL_BYTES = 100 * 10**6

# Newest first: beside a newer database, the older name holds only a notice to upgrade.
_DATABASES = ("collection.anki21b", "collection.anki21", "collection.anki2")
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, zstd.ZstdError, sqlite3.DatabaseError,
    EOFError, RuntimeError, ValueError, LookupError, TypeError, AttributeError, OverflowError,
)  # fmt: skip


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turns any error that a missing or mistyped value in a package causes into a UserError."""
    try:
        yield
    except _DAMAGE as error:
        raise UserError(
            f"this Anki package is damaged ({error}). Download or export it again."
        ) from error


def check_unpacked_size(what: str, size_bytes: int, limit_bytes: int, packed_bytes: int) -> None:
    limit_bytes = min(limit_bytes, max(_SMALL_BYTES, MAX_EXPANSION * packed_bytes))
    if size_bytes > limit_bytes:
        raise UserError(
            f"its {what} to more than {limit_bytes // 10**6:,} MB, the limit for a package "
            "of its size. Export a few decks at a time."
        )


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._packed_bytes = Path(archive.filename or "").stat().st_size
        self._names = set(archive.namelist())
        self._database = next((name for name in _DATABASES if name in self._names), "")
        self._compressed = self._database == _DATABASES[0]
        if not self._database:
            raise ValueError("it holds no collection")

    def unpack_database(self, target: Path) -> None:
        chunks = self._chunks(self._database, sys.maxsize)
        head = next(chunks, b"")
        chunks.close()
        if not head.startswith(b"SQLite format 3\0"):
            raise ValueError("its collection is no database")
        # A zstd frame does not tell its size, but the database's header does.
        page_bytes = int.from_bytes(head[16:18])
        size = (65536 if page_bytes == 1 else page_bytes) * int.from_bytes(head[28:32])
        stored = self._archive.getinfo(self._database).file_size
        largest = max(size, stored)
        check_unpacked_size("collection unpacks", largest, MAX_DATABASE_BYTES, self._packed_bytes)
        with target.open("wb") as stream:
            stream.writelines(self._chunks(self._database, largest + (1 << 20)))

    def media(self) -> dict[str, MediaSource]:
        """Returns the package's media files, by the name that the notes use."""
        if "media" not in self._names:
            return {}
        listing = b"".join(self._chunks("media", MAX_MEDIA_LIST_BYTES))
        files: list[tuple[str, str, int]] = []
        if self._compressed:
            for index, message in enumerate(protobuf.fields(listing)[1]):
                entry = protobuf.fields(message)
                member = str(next(chain(entry[255], [index])))
                files.append((protobuf.text(entry[1]), member, sum(entry[2])))
        else:
            files = [
                (name, member, self._archive.getinfo(member).file_size)
                for member, name in json.loads(listing or b"{}").items()
                if member in self._names
            ]
        total = sum(size for _, _, size in files)
        check_unpacked_size("media unpack", total, MAX_MEDIA_BYTES, self._packed_bytes)
        return {
            unicodedata.normalize("NFC", name): partial(self._chunks, member, size)
            for name, member, size in files
            if member in self._names
        }

    def _chunks(self, member: str, limit_bytes: int) -> Generator[bytes]:
        with refusing_damage(), ExitStack() as stack:
            packed = stack.enter_context(self._archive.open(member))
            stream = stack.enter_context(zstd.ZstdFile(packed)) if self._compressed else packed
            while chunk := stream.read(1 << 20):
                limit_bytes -= len(chunk)
                if limit_bytes < 0:
                    raise ValueError(f"its part {member} unpacks to more than it should")
                yield chunk
