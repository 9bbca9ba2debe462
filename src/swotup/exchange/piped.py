"""Reads standard input, which has no name to tell its format and may come in a code fence."""

import re
from dataclasses import replace
from pathlib import Path
from textwrap import dedent
from typing import BinaryIO

from swotup.errors import UserError
from swotup.exchange.markdown.read import count_cards
from swotup.exchange.source import MAX_TEXT_BYTES, ImportSource

_FENCE = re.compile(r"(?m)^(`{3,}+|~{3,}+)[ \t]*+([\w-]*+)[^`\n]*+$\n?")
_SUFFIXES = frozendict(
    {name: f".{name}" for name in ("yaml", "yml", "json", "csv", "tsv", "xml", "gift", "md")},
    markdown=".md",
    **dict.fromkeys(("", "text", "txt", "plain", "plaintext", "aiken"), ""),
)
_MOST_REMARKS = 6
"""Lines before or after a fence. More may be cards."""
_SHAPES = (
    (".json", re.compile(r'\A\s*+(?:\[\s*+[\[{]?|\{)\s*+"')),
    (".xml", re.compile(r"\A\s*+<(?:\?xml|quiz)")),
    (".txt", re.compile(r"\A#[a-z ]++:|\A[^\t\n]++\t|(?m:^ANSWER: ?[A-Z]$)")),
    (
        ".gift",
        re.compile(r"(?m)^::[^:\n]++::|(?<![\w{}^\\])\{\s*+(?:[=~]|#\d|(?:T|F|TRUE|FALSE)\})"),
    ),
    (".yaml", re.compile(r"(?m)^cards:|\A(?:(?:#.*+|---|[\w ]++:.*+|)\n)*+ *+- (?:\{|[a-z_]++: )")),
)
_MARKDOWN = re.compile(
    r"(?m)^(?:#{1,6} |[-*] |\||\?\??$|\**Q(?:uestion)?\W{0,2}:|C: )|==\w[^=]*+=="
)
_NO_PROSE = re.compile(r"(?m)[^.!?:\s] *+$|[\t;|=]|,\S|\?[, ] ?\S|: | [-–] ")
_PAIRS = re.compile(r"(?:(?:[^:\n]++: .++|#.*+|)(?:\n|\Z))++")


def piped_source(source: ImportSource, stream: BinaryIO) -> ImportSource:
    """Returns a source for the stream's text, named by its format, in the working folder."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise UserError(f"it is larger than {MAX_TEXT_BYTES // 10**6} MB. Import a part at a time.")
    if data.startswith(b"PK\3\4"):
        raise UserError("only text can be piped in. Save it as a file, and import that.")
    text, suffix = unfenced(source.decoded(data, "The text"))
    piped = replace(source, path=Path(f"piped{suffix or _suffix(text)}"))
    piped.text, piped.head = text, text[:1000].encode()
    piped.remarks, piped.encoding_used = source.remarks, source.encoding_used
    return piped


def unfenced(text: str) -> tuple[str, str]:
    """Returns what a code fence round the text holds, and the suffix that the fence names.

    A fence within a card stays.
    """
    fences = list(_FENCE.finditer(text))
    if not fences or (suffix := _SUFFIXES.get(fences[0][2].lower())) is None:
        return text, ""
    opener, *others = fences
    closers = [one for one in others if not one[2] and one[1].startswith(opener[1])]
    # Only Markdown has fences of its own at the margin.
    closer = (closers[-1] if suffix in ("", ".md") else closers[0]) if closers else None
    before, after = text[: opener.start()], text[closer.end() :] if closer else ""
    inside = text[opener.end() : closer.start() if closer else None]
    is_long = max(len(re.findall(r"(?m)^.", part)) for part in (before, after)) > _MOST_REMARKS
    # An odd quote opens a CSV cell.
    if before.count('"') % 2 or count_cards(f"{before}.\n{after}") or (is_long and not suffix):
        return text, ""
    if suffix and any(one[2] == opener[2] for one in others):
        raise UserError("it holds several fenced blocks. Pipe in one at a time.")
    if not suffix and len(closers) > 1 and not _MARKDOWN.search(inside):
        raise UserError("it holds several fenced blocks. Pipe in one at a time.")
    if not inside.strip():
        raise UserError("it is empty.")
    return dedent(inside), suffix


def _suffix(text: str) -> str:
    start = text[:20_000]
    if found := next((suffix for suffix, shape in _SHAPES if shape.search(start)), None):
        return found
    if _MARKDOWN.search(start) or 2 * count_cards(start) >= len(re.findall(r"(?m)^.", start)):
        return ".md"
    if not _NO_PROSE.search(start):
        return ".md"
    return ".yaml" if _PAIRS.fullmatch(text) else ".txt"
