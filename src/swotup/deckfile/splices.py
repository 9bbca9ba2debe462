"""Works out the smallest changes to a deck's text that rewrite, remove or copy one card."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from swotup.deckfile import keys, write
from swotup.deckfile.kinds import note_fields
from swotup.deckfile.options import without_options
from swotup.deckfile.quoting import in_flow, inline, quoted
from swotup.deckfile.read import ParsedNote
from swotup.deckfile.values import YamlMap
from swotup.deckfile.yaml_tree import Node
from swotup.errors import UserError
from swotup.model.notes import AnyNote, YamlValue

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_TO_NEXT_LINE = re.compile(r"[^\r\n]*(?:\r\n|[\r\n])?")
_BLANKS_AND_COMMENTS = re.compile(r"(?:[\r\n]+[ \t]*(?:#[^\r\n]*)?(?![^\r\n]))*")
_COMMA = re.compile(r"\s*,[ \t]*")
_DASH = re.compile(r" *-(?:\s|$)")


class Splice(NamedTuple):
    """New text for the characters from `start` to `end`."""

    start: int
    end: int
    text: str
    """With plain newlines, whatever the file has."""


def line_start(text: str, index: int) -> int:
    while index and text[index - 1] not in "\r\n":
        index -= 1
    return index


def dash_line(text: str, node: Node) -> int:
    """Returns the start of the line that holds this list item's dash."""
    start = line_start(text, node.start)
    while start and not _DASH.match(text, start):
        start = line_start(text, start - 1)
    return start


def content_end(text: str, node: Node) -> int:
    """Returns where a value ends, without the blank space that the parser counts to a block."""
    end = node.end
    while end > node.value_start and text[end - 1] in " \t\r\n":
        end -= 1
    return end


def line_end(text: str, node: Node, pattern: re.Pattern[str] = _REST_OF_LINE) -> int:
    match = pattern.match(text, content_end(text, node))
    assert match is not None
    return match.end()


def margin_of(text: str, node: Node) -> str:
    """Returns the spaces that indent a line to the node's column."""
    return " " * (node.start - line_start(text, node.start))


def removal(text: str, entry: ParsedNote) -> Splice:
    """Returns the splice that deletes a card."""
    node, parent = entry.node, entry.parent
    if parent is not None and parent.flow:
        comma = _COMMA.match(text, node.end)
        return Splice(node.start, comma.end() if comma else node.end, "")
    start = dash_line(text, node) if _is_item(entry) else line_start(text, node.start)
    end = line_end(text, node, _TO_NEXT_LINE)
    # One of the two blank lines around the card goes with it.
    for newline in ("\r\n", "\n"):
        if text.endswith(newline * 2, 0, start) and text.startswith(newline, end):
            return Splice(start, end + len(newline), "")
    return Splice(start, end, "")


def item_text(text: str, entry: ParsedNote) -> str:
    """Returns the card as a list item, with its comments and unknown keys if it is one already."""
    if not _is_item(entry) or (entry.parent and entry.parent.flow) or entry.node.key:
        return write.note_text(entry.note)
    card = text[dash_line(text, entry.node) : line_end(text, entry.node)]
    lines = re.split(r"\r\n|[\r\n]", card)
    indent = lines[0][: lines[0].index("-")]
    return "".join(line.removeprefix(indent) + "\n" for line in lines)


def rewrite(text: str, entry: ParsedNote, note: AnyNote) -> Iterator[Splice]:
    """Yields the splices that turn a card into `note`, touching only the keys that differ."""
    old, new = (note_fields(own_note(entry, each)) for each in (entry.note, note))
    node = entry.node
    if old == new:
        return
    if node.key:
        yield from _changed_pair(text, entry, old, new)
    else:
        yield from _changed_fields(text, node, old, new)


def _changed_pair(text: str, entry: ParsedNote, old: YamlMap, new: YamlMap) -> Iterator[Splice]:
    """Yields the splices for a card whose key is its question."""
    node = entry.node
    in_brackets = bool(entry.parent and entry.parent.flow) or _is_braced(text, node)
    if _is_item(entry) and not node.is_map and new != {**old, "answer": new.get("answer")}:
        # In a list, the usual form can take the place of a lone `question: answer`.
        end, margin = content_end(text, node), margin_of(text, node)
        if in_brackets or text[end : line_end(text, node)] or _would_absorb(text, end, margin):
            whole = write.flow(new)
            yield Splice(node.start, end, whole[1:-1] if _is_braced(text, node) else whole)
        else:
            yield Splice(node.start, end, write.pairs(new, margin))
        return
    question = new.pop("question", "")
    if not question:
        raise UserError('In a deck of "question: answer" lines, every card needs a question.')
    key = in_flow(question) if in_brackets else inline(question)
    if question != old.pop("question"):
        colon = text.rindex(":", node.start, node.value_start)
        yield Splice(node.start, colon, key)
    if node.is_map:
        yield from _changed_fields(text, node, old, new)
    elif old != new:
        value = new["answer"] if new.keys() == {"answer"} else new
        yield _changed_value(text, node, value, in_brackets)


def _is_item(entry: ParsedNote) -> bool:
    return entry.parent is not None and not entry.parent.is_map


def _is_braced(text: str, pair: Node) -> bool:
    return text[max(0, pair.start - 80) : pair.start].rstrip().endswith("{")


def own_note(entry: ParsedNote, note: AnyNote) -> AnyNote:
    """Returns the note as it is written in a card's place: without what the deck gives it."""
    own_tags = tuple(tag for tag in note.tags if tag not in entry.deck_tags)
    written = {keys.canonical(node.key) for node in entry.node.children or ()}
    return without_options(replace(note, tags=own_tags), entry.deck_options, keep=written)


def _changed_fields(text: str, card: Node, old: YamlMap, new: YamlMap) -> Iterator[Splice]:
    nodes = {keys.canonical(node.key): node for node in card.children or ()}
    added = {key: value for key, value in new.items() if key not in nodes}
    last = (card.children or [])[-1]
    if card.flow:
        kept = (
            f"{key}: {write.flow(new[key])}"
            if key in new and new[key] != old.get(key)
            else text[node.start : node.end]
            for key, node in nodes.items()
            if key in new or key not in old
        )
        more = (f"{key}: {write.flow(value)}" for key, value in added.items())
        yield Splice(card.value_start, card.end, "{" + ", ".join([*kept, *more]) + "}")
        return
    for key, node in nodes.items():
        if key in new and new[key] != old.get(key):
            yield _changed_value(text, node, new[key], False)
        elif key in old and key not in new:
            start = line_start(text, node.start)
            if start == 0 or text[start : node.start].strip():
                start = node.start
            else:
                start -= 2 if text.endswith("\r\n", 0, start) else 1
            yield Splice(start, line_end(text, node), "")
    if added:
        end, margin = line_end(text, last), margin_of(text, last)
        lines = f"\n{margin}{write.pairs(added, margin)}"
        if _would_absorb(text, end, margin):
            lines = "".join(f"\n{margin}{key}: {write.flow(item)}" for key, item in added.items())
        yield Splice(end, end, lines)


def _changed_value(text: str, node: Node, value: YamlValue, in_brackets: bool) -> Splice:
    end = content_end(text, node)
    if in_brackets:
        space = " " if end == node.value_start else ""
        return Splice(node.value_start, end, space + write.flow(value))
    margin, tail = margin_of(text, node), text[end : line_end(text, node)]
    written = write.block(value, margin)
    if tail.strip() or _would_absorb(text, end + len(tail), margin):
        # A comment follows, which must not become part of the value.
        written = " " + write.flow(value)
        if isinstance(value, str):
            written = " " + (inline(value) if tail.startswith("  ") else quoted(value))
    elif "\n" in written:
        end += len(tail)
    start = node.value_start
    if written[0] == " " and start < end and line_start(text, start) <= node.start:
        return Splice(start, end, written[1:])
    colon = text.index(":", node.start + len(node.key))
    return Splice(colon + 1, end, written)


def _would_absorb(text: str, end: int, margin: str) -> bool:
    """Returns whether a text block that ended here would take in the comments or blanks below."""
    following = _BLANKS_AND_COMMENTS.match(text, end)
    lines = following[0].splitlines() if following else []
    return any(line.startswith(margin + " ") for line in lines)
