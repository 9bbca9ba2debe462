"""Converts users' text: decoded, cleaned, folded for searching, made storable, and hashed."""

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
_WORD = re.compile(r"(?:[0-9A-Za-z]|[^\0-\x7f]){1,20}")
_SAMPLE_WORDS = 8

BIDI_CONTROLS = "\u202a-\u202e\u2066-\u2069"
_LINE_END = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_UNSAFE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]"  # a colour or cursor sequence; others lose their ESC and are text
    rf"|[\x00-\x08\x0b-\x1f\x7f-\x9f{BIDI_CONTROLS}]"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Returns a file's text and its encoding, which is detected unless it is given."""
    fault = f"this is not {encoding} text." if encoding else "this is not a text file."
    if not encoding:
        found = chardet.detect(data, max_bytes=max(len(data), 1), include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding), encoding
    except ValueError:
        raise UserError(f"{fault} Save it as UTF-8 text.") from None
    except LookupError:
        raise UserError(f'"{encoding}" is not an encoding. Try utf-8 or cp1252.') from None


def is_guess(text: str, encoding: str) -> bool:
    """Returns whether the text has letters that depend on a guess at its encoding."""
    return not (text.isascii() or encoding.lower().startswith("utf"))


def describe_guess(text: str, encoding: str) -> str:
    """Returns words that name a guessed encoding, and show how it spells each doubtful letter."""
    words: list[str] = []
    shown = set(map(chr, range(128)))
    for match in _WORD.finditer(text):
        if not shown.issuperset(match[0]):
            shown.update(match[0])
            words.append(match[0])
            if len(words) == _SAMPLE_WORDS:
                break
    return f"was read as {encoding}, which is a guess: {', '.join(words)}"


def clean(text: str) -> str:
    """Removes control characters and bidi overrides. Line breaks and tabs stay."""
    if text.isprintable():
        return text
    return _SURROGATE.sub("\ufffd", _UNSAFE.sub("", _LINE_END.sub("\n", text)))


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
