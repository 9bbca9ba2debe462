"""Turns other programs' names for decks and media into names that every file system takes."""

import ntpath
import re
import unicodedata

from swotup.cardtext.encoding import digest

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]+')
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_MAX_BYTES = 150


def file_name(name: str) -> str:
    """Returns the name as one part of a path, which is not hidden and cannot leave its folder."""
    safe = " ".join(_FORBIDDEN.sub(" ", unicodedata.normalize("NFC", name)).split()).strip(". ")
    if len(safe.encode()) > _MAX_BYTES:
        start = safe.encode()[: _MAX_BYTES - 50].decode(errors="ignore")
        safe = f"{start}-{short_hash(safe)}-{safe[-8:]}"
    return f"_{safe}" if not safe or _DEVICE.match(safe) or ntpath.isreserved(safe) else safe


def short_hash(content: str | bytes) -> str:
    """Returns 12 hexadecimal digits. They are stored, in the ids of imported notes."""
    return digest(content, 6)
