"""The files of a sync folder: gzipped lines of JSON, a heading and then an event a line."""

import gzip
import zlib
from collections.abc import Sequence
from io import BytesIO

import msgspec

from swotup.errors import UserError
from swotup.model.events import Event

SUFFIX = ".gz"
MAX_BYTES = 100_000_000
"""Packed or unpacked."""

# A release skips a file with a later heading whole, and reads it after its upgrade. So raise the
# number with each release that adds to the events: an earlier one would drop what it does not know.
_HEADING = b'{"swotup_events":2}'
_READABLE_HEADINGS = (b'{"swotup_events":1}', _HEADING)
_decode = msgspec.json.Decoder(Event).decode_lines


def pack(lines: Sequence[bytes]) -> bytes:
    """Returns the content of a sync file for events that are encoded as JSON already."""
    return gzip.compress(b"\n".join((_HEADING, *lines, b"")), compresslevel=3, mtime=0)


def unpack(data: bytes) -> list[Event]:
    """Returns a sync file's events. Raises UserError if it is incomplete, too large or foreign."""
    try:
        text = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
    except OSError, EOFError, zlib.error:
        text = b""
    if max(len(text), len(data)) > MAX_BYTES:
        raise UserError(f"is larger than the limit of {MAX_BYTES // 10**6} MB")
    if not text:
        raise UserError("is incomplete, and will be read once it has fully arrived")
    heading, _, lines = text.partition(b"\n")
    try:
        if heading in _READABLE_HEADINGS:
            return _decode(lines)
    except msgspec.DecodeError, RecursionError, UnicodeDecodeError:
        pass
    raise UserError("is from a newer swotup or another program")
