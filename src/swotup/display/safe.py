"""The route from a user's text to the terminal, on which it stays text."""

import re

from rich.text import Text

_LINE_END = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_UNSAFE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]"  # a colour or cursor sequence; others lose their ESC and are text
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def clean(text: str) -> str:
    """The text without control characters or bidi overrides. Line breaks and tabs stay."""
    if text.isprintable():
        return text
    return _SURROGATE.sub("\ufffd", _UNSAFE.sub("", _LINE_END.sub("\n", text)))


def plain(text: str, style: str = "") -> Text:
    """Text that is neither Markdown nor Rich markup, shown as it is."""
    return Text(clean(text), style)
