"""Makes a user's text safe to print: no escape sequence or markup in it takes effect."""

import re

from rich.text import Text

_LINE_END = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_UNSAFE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]"  # a colour or cursor sequence; others lose their ESC and are text
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def clean(text: str) -> str:
    """Removes control characters and bidi overrides. Line breaks and tabs stay."""
    if text.isprintable():
        return text
    return _SURROGATE.sub("\ufffd", _UNSAFE.sub("", _LINE_END.sub("\n", text)))


def plain(text: str, style: str = "") -> Text:
    """Returns cleaned text that shows as it is, not read as Markdown or Rich markup."""
    return Text(clean(text), style)
