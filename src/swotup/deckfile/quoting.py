"""Writes text as a YAML value that reads back the same."""

import re

from swotup.cardtext.encoding import BIDI_CONTROLS

UNPRINTABLE = BIDI_CONTROLS + "\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"

_UNPRINTABLE = re.compile(f"[{UNPRINTABLE}]")
_PLAIN = re.compile(
    rf"""(?![\s?:,\[\]{{}}#&*!|>'"%@`]|-(?![\w.])|\.\.\.)[^\t\n{UNPRINTABLE}]+(?<![\s:])"""
)
_FLOW_MARK = re.compile(r"[,\[\]{}:?]")
# A line break before a letter is spelled in hex, or the reader would take it for \nabla.
_ESCAPED = re.compile(rf'(["\\])|(\n(?![a-z]))|[\t\n{UNPRINTABLE}]')


def quoted(text: str) -> str:
    """Returns the text in single quotes, or in double ones if it needs escape codes."""
    if "\n" in text or _UNPRINTABLE.search(text):
        return f'"{_ESCAPED.sub(_escape, text)}"'
    return "'" + text.replace("'", "''") + "'"


def _escape(match: re.Match[str]) -> str:
    if match[1]:
        return "\\" + match[1]
    if match[2]:
        return "\\n"
    is_surrogate = "\ud800" <= match[0] <= "\udfff"
    return "\\ufffd" if is_surrogate else f"\\u{ord(match[0]):04x}"


def inline(text: str) -> str:
    """Returns the text as a one-line value, quoted only if it has to be."""
    if _PLAIN.fullmatch(text) and ": " not in text and " #" not in text:
        return text
    return quoted(text)


def in_flow(text: str) -> str:
    """Returns the text as a value that can stand between square brackets or braces."""
    if _FLOW_MARK.search(text) or text.count("(") != text.count(")"):
        return quoted(text)
    return inline(text)


def in_block(text: str, margin: str) -> str:
    """Returns text of several lines as a `|-` block indented by `margin`; else inline."""
    if "\n" not in text or text[0].isspace() or text[-1].isspace() or _UNPRINTABLE.search(text):
        return inline(text)
    return "\n".join(["|-", *(line and margin + line for line in text.split("\n"))])
