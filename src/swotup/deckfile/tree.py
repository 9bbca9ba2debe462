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

from swotup.deckfile import remedies
from swotup.deckfile.limits import MAX_DEPTH
from swotup.model.problem import Problem

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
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
    """It is not what its writer meant. The problem has been reported."""
    children: "list[Node] | None" = None
    is_map: bool = False
    flow: bool = False


class Unreadable(Exception):
    """A syntax error. `line` counts from 0 in the text that was parsed."""

    def __init__(self, line: int, complaint: str) -> None:
        self.line, self.complaint = line, complaint


def parse(text: str, first_line: int = 1, offset: int = 0) -> tuple[list[Node], list[Problem]]:
    """The documents of a text that lies at `offset` and `first_line` in its file."""
    builder = _Builder(text, first_line, offset)
    try:
        return builder.documents(), builder.problems
    except yaml.MarkedYAMLError as error:
        unclosed = "simple key" in (error.context or "") or "quoted" in (error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        raise Unreadable(mark.line if mark else 0, error.problem or "") from None
    except (yaml.YAMLError, UnicodeError):
        raise Unreadable(0, "it holds a character that is not allowed") from None


def line_at(text: str, index: int) -> str:
    """The line that holds this character, cut short if it is very long."""
    start = max(text.rfind("\n", max(0, index - 300), index) + 1, index - 300)
    ahead = text[index : index + 300]
    return text[start:index] + _LINE_END.split(ahead, maxsplit=1)[0]


class _Builder:
    def __init__(self, text: str, first_line: int, offset: int) -> None:
        self._text, self._first_line, self._offset = text, first_line, offset
        self._has_hash = " #" in text or "\t#" in text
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
        """`head` is the event of the key, or `event` itself outside a map."""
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
            self._misread_start(event)
        if kind is not ScalarEvent and kind is not AliasEvent:
            if depth >= MAX_DEPTH:
                raise Unreadable(event.start_mark.line, f"it is nested over {MAX_DEPTH} deep")
            node.is_map = kind is MappingStartEvent
            node.flow = event.flow_style
            self._fill(node, depth + 1)
        node.faulty = len(problems) > known
        return node

    def _fill(self, node: Node, depth: int) -> None:
        next_event, offset, first_line = self._next, self._offset, self._first_line
        children = node.children = []
        if not node.is_map:
            while type(event := next_event()) is not SequenceEndEvent:
                children.append(self._node(event, event, "", depth))
        while node.is_map and type(event := next_event()) is not MappingEndEvent:
            if type(event) is not ScalarEvent or event.style or event.anchor or event.tag:
                children.append(self._odd_pair(event, depth))
                continue
            key: Any = event
            value: Any = next_event()
            end = value.end_mark.index
            # Most of a large deck passes this way, which saves a third of the time.
            if (
                type(value) is ScalarEvent
                and not (value.style or value.anchor or value.tag)
                and value.value[:1] != "-"
                and not (self._has_hash and self._text.startswith(" #", end))
            ):
                mark, start = key.start_mark, value.start_mark.index + offset
                children.append(
                    Node(
                        event.value,
                        value.value,
                        mark.line + first_line,
                        mark.index + offset,
                        start,
                        end + offset,
                    )
                )
            else:
                children.append(self._node(value, event, event.value, depth))
        node.end = event.end_mark.index + self._offset if node.flow else children[-1].end

    def _odd_pair(self, head: Any, depth: int) -> Node:
        key = self._node(head, head, "", depth)
        if key.children is not None and not key.faulty:
            index = head.start_mark.index
            mark = "{{" if self._text[index - 1 : index + 1] == "{{" else self._text[index]
            self._complain(head, remedies.special_start(mark))
        node = self._node(self._next(), head, key.text, depth)
        node.faulty |= key.faulty or key.children is not None
        return node

    def _scalar(self, event: Any, head: Any, key: str) -> str:
        value: str = event.value
        style = event.style
        if event.anchor or (event.tag and event.tag != "tag:yaml.org,2002:str"):
            self._misread_start(event)
        elif not style:
            if self._has_hash and self._cut_at_hash(event, key):
                self._complain(event, "# starts a comment here, which cuts the text short")
            elif (
                value[:1] == "-"
                and event.start_mark.line > head.start_mark.line
                and _DASHED_LINES.fullmatch(self._source(event)[:200])
            ):
                self._report(event, remedies.NO_SPACE)
        elif style == '"':
            if remedies.garbles(self._source(event)):
                self._report(event, f"{remedies.BACKSLASH}: {remedies.mended(self._line(event))}")
        elif style != "'":
            return value.rstrip("\n")
        return value

    def _cut_at_hash(self, event: Any, key: str) -> bool:
        return (
            self._text.startswith(" #", event.end_mark.index)
            and bool(event.value)
            and (key not in _NEVER_PROSE or " " in event.value)
        )

    def _misread_start(self, event: Any) -> None:
        self._complain(event, remedies.special_start(self._text[event.start_mark.index]))

    def _complain(self, event: Any, cause: str) -> None:
        self._report(event, remedies.quote_it(cause, self._line(event)))

    def _report(self, event: Any, message: str) -> None:
        self.problems.append(Problem(event.start_mark.line + self._first_line, message))

    def _source(self, event: Any) -> str:
        return self._text[event.start_mark.index : event.end_mark.index]

    def _line(self, event: Any) -> str:
        return line_at(self._text, event.start_mark.index)
