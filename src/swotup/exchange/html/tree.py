"""HTML as a tree. A card's few tags take a fifth of the time that `html.parser` would."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from msgspec import Struct

# None can fail once it has started, so that markup which never ends takes linear time.
_MARKUP = re.compile(
    r"""(<(?:!--(?s:.*?)(?:--!?>|\Z)|(?:!(?!\[)|\?)[^>]*+>?"""
    r"""|(?i:script(?=[\s>])(?s:.*?)(?:</script\s*+>|\Z)|style(?=[\s>])(?s:.*?)(?:</style\s*+>|\Z))"""
    r"""|/?[a-zA-Z](?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+>?))"""
)
_NAME = re.compile(r"<(/?)([a-zA-Z][^\s/>]*+)")
_ATTRIBUTE = re.compile(r"""([^\s/>=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""")
_CODE = {"script", "style"}
_VOID = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param"),
    *("source", "track", "wbr", *_CODE),
}
_LONGEST_CACHED = 300


class Element(Struct, gc=False):
    """An element. A comment is one with no name, and a script or a style sheet is left empty."""

    name: str
    attributes: Mapping[str, str]
    children: list[Element | str]

    def descendants(self, names: Container[str]) -> Iterator[Element]:
        """Yields the elements within it that have one of these names, in order."""
        waiting = self.children[::-1]
        while waiting:
            if isinstance(child := waiting.pop(), Element):
                if child.name in names:
                    yield child
                waiting += child.children[::-1]

    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    def text(self) -> str:
        return "".join(one if isinstance(one, str) else one.text() for one in self.children)


class _Tag(NamedTuple):
    name: str
    attributes: Mapping[str, str]
    is_end: bool
    is_empty: bool


def parse_html(source: str) -> Element:
    """Returns an element that holds the whole source. An end tag closes all that is open in it."""
    opened = [Element("", frozendict(), [])]
    names = [""]
    children = opened[0].children
    pieces = _MARKUP.split(source)
    if len(pieces) > 1 and _is_unfinished(pieces[-2]):
        pieces[-3:] = ["".join(pieces[-3:])]
    for text, markup in zip(pieces[::2], pieces[1::2], strict=False):
        if text:
            children.append(unescape(text))
        name, attributes, is_end, is_empty = (
            _read_tag(markup) if len(markup) > _LONGEST_CACHED else _cached_tag(markup)
        )
        if not is_end:
            children.append(element := Element(name, attributes, []))
            if not is_empty:
                opened.append(element)
                names.append(name)
        elif name == names[-1] or name in names:
            opened.pop()
            while names.pop() != name:
                opened.pop()
        children = opened[-1].children
    if pieces[-1]:
        children.append(unescape(pieces[-1]))
    return opened[0]


def _is_unfinished(markup: str) -> bool:
    """Says whether this only looks like the start of a tag, as in `a<b`, and so is text."""
    return markup[-1] != ">" and (_read_tag(markup).name not in _CODE or ">" not in markup)


def _read_tag(markup: str) -> _Tag:
    if not (start := _NAME.match(markup)):
        return _Tag("", frozendict(), is_end=False, is_empty=True)
    name = start[2].lower()
    found = [] if name in _CODE else _ATTRIBUTE.findall(markup, start.end())
    attributes = frozendict((key.lower(), unescape("".join(value))) for key, *value in found)
    closes_itself = markup.endswith("/>") and not (found and found[-1][3].endswith("/"))
    return _Tag(name, attributes, bool(start[1]), name in _VOID or closes_itself)


_cached_tag = lru_cache(maxsize=2048)(_read_tag)
