"""Users' text: read from bytes, and folded for comparing."""

import re
import unicodedata

from swotup.model.errors import UserError

# These give a meaning to plain ASCII, such as the ~{ of LaTeX.
_ASCII_IN_DISGUISE = ("hz", "utf-7")
_ACCENTS = re.compile("[\u0300-\u036f]")


def decode(data: bytes) -> tuple[str, str]:
    """The text without its byte-order mark, and the codec that reads it."""
    import chardet

    encoding = chardet.detect(
        data, max_bytes=max(len(data), 1), exclude_encodings=_ASCII_IN_DISGUISE
    )["encoding"]
    try:
        return data.decode(encoding or "utf-8"), encoding or "utf-8"
    except UnicodeDecodeError:
        raise UserError("this is not a text file. Save it as UTF-8 text.") from None


def fold(text: str) -> str:
    """Without case or accents, for searching."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)
