"""YAML as a tree of text, exactly as typed, with the place of each value.

Loaders guess types and hide duplicate keys, so the tree is built from the parser's events.
"""

import re
from typing import Any

import yaml
from msgspec import Struct
from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
)

from swotup.deckfile import diagnostics
from swotup.deckfile.files import MAX_DEPTH, MAX_PROBLEMS
from swotup.model.card import Problem

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# What follows one word under these keys is a comment, however it is spaced.
_NEVER_PROSE = frozenset({"id", "reverse", "case", "accents", "solver", "ask", "number"})
_DASHED_LINES = re.compile(r"-[^\W\d].*|(?:-\S.*\s+)+-\S.*")
_LINE_END = re.compile(r"[\r\n]|\Z")


class Node(Struct, gc=False):
    """A value, with its key if it stands in a map. `start` and `line` are then the key's."""

    key: str
    text: str
    line: int
    start: int
    value_start: int
    end: int
    faulty: bool = False
    """YAML misread it, and the problem has been reported."""
    children: list[Node] | None = None
    is_map: bool = False
    flow: bool = False
    """It is written in brackets or braces."""


class Unreadable(Exception):
    """A syntax error. `line` counts from 0 in the text that was parsed."""

    def __init__(self, line: int, complaint: str) -> None:
        self.line, self.complaint = line, complaint


def parse(text: str, first_line: int = 1, offset: int = 0) -> tuple[list[Node], list[Problem]]:
    """Returns a text's YAML documents, and the problems of values that YAML misreads.

    The text lies at `offset` and `first_line` in its file. A syntax error raises `Unreadable`.
    """
    builder = _Builder(text, first_line, offset)
    try:
        return builder.documents(), builder.problems
    except yaml.MarkedYAMLError as error:
        unclosed = "simple key" in (error.context or "") or "quoted" in (error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        raise Unreadable(mark.line if mark else 0, error.problem or "") from None
    except yaml.YAMLError, UnicodeError:
        raise Unreadable(0, "it holds a character that is not allowed") from None


def line_at(text: str, index: int) -> str:
    """Returns the line that holds the character at `index`, cut short if it is very long."""
    start = max(text.rfind("\n", max(0, index - 300), index) + 1, index - 300)
    ahead = text[index : index + 300]
    return text[start:index] + _LINE_END.split(ahead, maxsplit=1)[0]


class _Builder:
    def __init__(self, text: str, first_line: int, offset: int) -> None:
        self._text, self._first_line, self._offset = text, first_line, offset
        self._has_hash = " #" in text
        self.problems: list[Problem] = []

    def documents(self) -> list[Node]:
        self._next: Any = _Parser(self._text).get_event
        found = []
        while (event := self._next()) is not None:
            if type(event) is DocumentStartEvent:
                event = self._next()
                found.append(self._node(event, event, "", 0))
        return found

    def _node(self, event: Any, head: Any, key: str, depth: int) -> Node:
        """Builds the value that starts at `event`. `head` is its key's event, or else `event`."""
        offset, problems = self._offset, self.problems
        known = len(problems)
        mark = head.start_mark
        node = Node(
            key,
            "",
            mark.line + self._first_line,
            mark.index + offset,
            event.start_mark.index + offset,
            event.end_mark.index + offset,
        )
        kind = type(event)
        if kind is ScalarEvent:
            node.text = self._scalar(event, head, key)
        elif event.anchor or event.tag:
            self._report_special_start(event)
        if kind is not ScalarEvent and kind is not AliasEvent:
            if depth >= MAX_DEPTH:
                raise Unreadable(event.start_mark.line, "nesting depth")
            node.is_map = kind is MappingStartEvent
            node.flow = event.flow_style
            node.children, closer = (self._pairs if node.is_map else self._items)(depth + 1)
            node.end = closer.end_mark.index + offset if node.flow else node.children[-1].end
        node.faulty = len(problems) > known
        return node

    def _items(self, depth: int) -> tuple[list[Node], Any]:
        """Returns the items of a list, and the event that ends it."""
        children = []
        while type(event := self._next()) is not SequenceEndEvent:
            children.append(self._node(event, event, "", depth))
        return children, event

    def _pairs(self, depth: int) -> tuple[list[Node], Any]:
        next_event, offset = self._next, self._offset
        children: list[Node] = []
        while True:
            key = next_event()
            kind = type(key)
            if kind is MappingEndEvent:
                return children, key
            if kind is not ScalarEvent or key.anchor or key.tag or key.style == '"':
                children.append(self._pair_with_odd_key(key, depth))
                continue
            value = next_event()
            kind, end = type(value), value.end_mark.index
            # Most of a large deck is plain text, which needs none of the checks in `_node`.
            if (
                kind is not ScalarEvent
                or (value.style and value.style != "'")
                or value.anchor
                or value.tag
                or value.value[:1] == "-"
                or (self._has_hash and self._text.startswith(" #", end))
            ):
                children.append(self._node(value, key, key.value, depth))
                continue
            mark, at = key.start_mark, value.start_mark.index + offset
            line, start = mark.line + self._first_line, mark.index + offset
            children.append(Node(key.value, value.value, line, start, at, end + offset))

    def _pair_with_odd_key(self, head: Any, depth: int) -> Node:
        key = self._node(head, head, "", depth)
        if key.children is not None and not key.faulty:
            index = head.start_mark.index
            mark = "{{" if self._text[index - 1 : index + 1] == "{{" else self._text[index]
            self._advise_quoting(head, diagnostics.special_start(mark))
        node = self._node(self._next(), head, key.text, depth)
        node.faulty |= key.faulty or key.children is not None
        return node

    def _scalar(self, event: Any, head: Any, key: str) -> str:
        value: str = event.value
        style = event.style
        if event.anchor or (event.tag and event.tag != "tag:yaml.org,2002:str"):
            self._report_special_start(event)
        elif not style:
            if self._has_hash and self._is_cut_at_hash(event, key):
                self._advise_quoting(event, "# starts a comment here, which cuts the text short")
            elif (
                value[:1] == "-"
                and event.start_mark.line > head.start_mark.line
                and _DASHED_LINES.fullmatch(self._source(event)[:200])
            ):
                self._report(event, diagnostics.NO_SPACE)
        elif style == '"':
            if diagnostics.has_accidental_escape(self._source(event)):
                fixed = diagnostics.with_value_quoted(self._line(event))
                self._report(event, f"{diagnostics.BACKSLASH}: {fixed}")
        elif style != "'":
            return value.rstrip("\n")
        return value

    def _is_cut_at_hash(self, event: Any, key: str) -> bool:
        return (
            self._text.startswith(" #", event.end_mark.index)
            and bool(event.value)
            and (key not in _NEVER_PROSE or " " in event.value)
        )

    def _report_special_start(self, event: Any) -> None:
        self._advise_quoting(event, diagnostics.special_start(self._text[event.start_mark.index]))

    def _advise_quoting(self, event: Any, cause: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self._report(event, diagnostics.advise_quoting(cause, self._line(event)))
        else:
            self._report(event, f"{cause}. Quote it.")

    def _report(self, event: Any, message: str) -> None:
        self.problems.append(Problem(event.start_mark.line + self._first_line, message))

    def _source(self, event: Any) -> str:
        return self._text[event.start_mark.index : event.end_mark.index]

    def _line(self, event: Any) -> str:
        return line_at(self._text, event.start_mark.index)
