"""A zip of YAML decks with their media: the way to share decks whole."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from compression import zstd
from contextlib import contextmanager, suppress
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from swotup.errors import UserError
from swotup.exchange import yaml_decks
from swotup.exchange.anki.package import MAX_MEDIA_BYTES, check_unpacked_size
from swotup.exchange.media import kind
from swotup.exchange.media_collector import MediaCollector
from swotup.exchange.result import ImportData, MediaSource, check_count
from swotup.exchange.source import MAX_TEXT_BYTES, ImportSource

SUFFIXES = (".zip",)

_DAMAGE = (
    zipfile.BadZipFile, zlib.error, LZMAError, zstd.ZstdError, EOFError, ValueError, RuntimeError
)  # fmt: skip
_COMMENT = b"swotup decks"
_SAVE_AS_TEXT = "Save its table as CSV, or its notes as Markdown or plain text, and import that."
_OTHER_ZIPS = {
    "word/document.xml": f"a Word document. {_SAVE_AS_TEXT}",
    "ppt/presentation.xml": f"a PowerPoint presentation. {_SAVE_AS_TEXT}",
    "content.xml": f"an OpenDocument office file. {_SAVE_AS_TEXT}",
    "Index/Document.iwa": f"a Pages, Numbers or Keynote document. {_SAVE_AS_TEXT}",
    "META-INF/container.xml": "an EPUB book, which holds no cards. Write some with `swotup add`.",
    "swotup.db": "a backup of swotup. `swotup restore` reads it.",
}


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is any zip but an Anki package."""
    if source.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with suppress(*_DAMAGE), zipfile.ZipFile(source.path) as archive:
            return not any(name.startswith("collection.anki2") for name in archive.namelist())
    return source.suffix in SUFFIXES


def read(source: ImportSource) -> ImportData:
    """Reads the decks in a zip. It stays open, since its media are copied later."""
    with _refusing_damage():
        archive = source.open_files.enter_context(zipfile.ZipFile(source.path))
    check_count(len(archive.infolist()), "files")
    members = {
        name: member
        for member in archive.infolist()
        if (name := normalize("NFC", member.filename.replace("\\", "/")))
        and not name.endswith("/")
        and not any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
    }
    decks = sorted(name for name in members if name.lower().endswith(yaml_decks.SUFFIXES))
    _refuse_other_zips(members, decks)
    if sum(members[name].file_size for name in decks) > MAX_TEXT_BYTES:
        raise UserError(f"its decks are over {MAX_TEXT_BYTES // 10**6} MB. Import a few at a time.")
    media_bytes = sum(member.file_size for name, member in members.items() if kind(name))
    check_unpacked_size("media unpack", media_bytes, MAX_MEDIA_BYTES, source.path.stat().st_size)

    def find(name: str) -> MediaSource | None:
        return partial(_chunks, archive, members[name]) if name in members else None

    imported = ImportData()
    collector = MediaCollector(imported, find)

    def fetch(folder: str, path: str) -> str | None:
        return collector.fetch(posixpath.normpath(posixpath.join(folder, path)))

    for done, name in enumerate(decks):
        source.progress(done, len(decks))
        try:
            text = source.decoded(b"".join(_chunks(archive, members[name])), name)
            deck = PurePosixPath(name.lstrip("/")).with_suffix("").parts
            yaml_decks.add_deck(imported, text, partial(fetch, posixpath.dirname(name)), deck)
        except UserError as error:
            raise UserError(f"{name}: {error}") from error
    return imported


def write(path: Path, files: Mapping[str, Path]) -> None:
    """Writes the files, by their names in the zip."""
    with zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
        archive.comment = _COMMENT
        for name, file in files.items():
            archive.write(file, name, zipfile.ZIP_STORED if kind(name) else zipfile.ZIP_DEFLATED)


def is_own_zip(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment == _COMMENT
    return False


def _refuse_other_zips(members: Mapping[str, object], decks: list[str]) -> None:
    for name, what in _OTHER_ZIPS.items():
        if name in members:
            raise UserError(f"this is {what}")
    if not decks:
        listed = ", ".join(name[:60] for name in list(members)[:3])
        held = f"{listed}, …" if len(members) > 3 else listed or "nothing"
        raise UserError(
            f"this zip file holds {held}, but no Anki collection or YAML deck. "
            "Unpack it, and import the file or the folder of notes that is in it."
        )


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Yields a member's content. zipfile stops at the size that the member declares."""
    with _refusing_damage(), archive.open(member) as stream:
        while chunk := stream.read(1 << 20):
            yield chunk


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UserError(
            "this zip file is damaged, or has a password. Download it again, or unpack it."
        ) from error
