"""Text as a YAML value that reads back the same."""

import re

UNPRINTABLE = "\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"

_UNPRINTABLE = re.compile(f"[{UNPRINTABLE}]")
_PLAIN = re.compile(
    rf"""(?![\s?:,\[\]{{}}#&*!|>'"%@`]|-(?![\w.])|\.\.\.)[^\t\n{UNPRINTABLE}]+(?<![\s:])"""
)
_FLOW_MARK = re.compile(r"[,\[\]{}:?]")
# A line break before a letter is spelled in hex, or the reader would take it for \nabla.
_ESCAPED = re.compile(rf'(["\\])|(\n(?![a-z]))|[\t\n{UNPRINTABLE}]')


def quoted(text: str) -> str:
    if "\n" in text or _UNPRINTABLE.search(text):
        return f'"{_ESCAPED.sub(_escape, text)}"'
    return "'" + text.replace("'", "''") + "'"


def _escape(match: re.Match[str]) -> str:
    if match[1]:
        return "\\" + match[1]
    code = ord(match[0])
    return "\\n" if match[2] else f"\\u{0xFFFD if 0xD800 <= code <= 0xDFFF else code:04x}"


def inline(text: str) -> str:
    """On one line, and without quotes where none are needed."""
    if _PLAIN.fullmatch(text) and ": " not in text and " #" not in text:
        return text
    return quoted(text)


def in_flow(text: str) -> str:
    """For use between square brackets or braces."""
    if _FLOW_MARK.search(text) or text.count("(") != text.count(")"):
        return quoted(text)
    return inline(text)


def in_block(text: str, margin: str) -> str:
    """Several lines stand under a bar, each after `margin`."""
    if "\n" not in text or text[0].isspace() or text[-1].isspace() or _UNPRINTABLE.search(text):
        return inline(text)
    return "\n".join(["|-", *(line and margin + line for line in text.split("\n"))])
