"""Other programs' names for decks and media, as names that every file system takes."""

import re
import unicodedata
from hashlib import blake2b

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]+')
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_MAX_BYTES = 150


def file_name(name: str) -> str:
    """One part of a path, which cannot lead out of its folder and is not hidden."""
    safe = " ".join(_FORBIDDEN.sub(" ", unicodedata.normalize("NFC", name)).split()).strip(". ")
    if len(safe.encode()) > _MAX_BYTES:
        start = safe.encode()[: _MAX_BYTES - 50].decode(errors="ignore")
        safe = f"{start}-{short_hash(safe)}-{safe[-8:]}"
    return f"_{safe}" if not safe or _DEVICE.match(safe) else safe


def short_hash(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return blake2b(data, digest_size=6).hexdigest()
