"""Converts users' text: decoded from bytes, folded for searching, made storable, and hashed."""

import re
import unicodedata
from hashlib import blake2b

lazy import chardet

from swotup.errors import UserError

# What editors and spreadsheets write today. Offered all that it knows, the detector takes a short
# Windows file for a DOS one, and the ~{ of LaTeX for an escape.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ONE_BYTE = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874")
_EAST_ASIAN = ("cp932", "shift_jis", "euc-jp", "gb18030", "big5", "cp949", "euc-kr")
_ENCODINGS = (*_UNICODE, *_ONE_BYTE, "mac_roman", *_EAST_ASIAN)
_ACCENTS = re.compile("[\u0300-\u036f]")


def decode(data: bytes) -> tuple[str, str]:
    """Returns a file's text without its byte-order mark, and the name of its encoding."""
    found = chardet.detect(data, max_bytes=max(len(data), 1), include_encodings=_ENCODINGS)
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        raise UserError("this is not a text file. Save it as UTF-8 text.") from None


def encoding_warning(text: str, encoding: str) -> str:
    """Returns a warning if the file's encoding could only be guessed, and otherwise ""."""
    if text.isascii() or encoding.lower().startswith("utf"):
        return ""
    return f"was read as {encoding}. If letters look wrong, save it as UTF-8."


def fold(text: str) -> str:
    """Returns the text in lower case and without accents, for searching."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)


def storable(text: str) -> str:
    """Returns the text with ? for each lone surrogate, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def digest(content: bytes | str, size: int = 16) -> str:
    """Returns a hash of `size` bytes, in hexadecimal. Card keys are made of it, so it is stored."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return blake2b(data, digest_size=size).hexdigest()
