"""Another program's YAML as a table: each card is a row, and its keys are the headings."""

import re
from collections.abc import Iterator
from itertools import cycle
from string import ascii_lowercase

from swotup.deckfile.tree import Node, Unreadable, parse
from swotup.exchange.parcel import Layout, Parcel, omission
from swotup.exchange.shelf import Finder
from swotup.exchange.tables.columns import find_columns
from swotup.exchange.tables.headings import role
from swotup.exchange.tables.read import read_rows
from swotup.exchange.tables.rows import MAX_COLUMNS, Row
from swotup.model.progress import Progress

_TICK = re.compile("(?:is_?)?correct", re.IGNORECASE)
_MAX_CELLS = 10**7
_SIDES = frozenset({"question", "answer", "side"})


def read_records(text: str, layout: Layout, find: Finder, progress: Progress) -> Parcel | None:
    """None unless it is sound YAML with a list of maps."""
    try:
        documents, problems = parse(text)
    except Unreadable:
        return None
    if any(not problem.warning for problem in problems):
        return None
    items = [item for document in documents for item in _items(document)]
    records = [(item.line, _record(item)) for item in items if item.is_map]
    headings = list(dict.fromkeys(key for _, record in records for key in record))
    if not 2 <= len(headings) <= min(MAX_COLUMNS, _MAX_CELLS // max(len(records), 1)):
        return None
    if len(headings) > 2 and not layout.columns and _SIDES.isdisjoint(map(role, headings)):
        return None
    rows = [Row(line, [record.get(key, "") for key in headings]) for line, record in records]
    columns = find_columns(rows, layout.columns, {}, headings)
    parcel = read_rows(rows, columns, {}, "\t", find, progress)
    parcel.left_out += [
        omission(f"Line {item.line}", item.text, "it is not a card")
        for item in items
        if not item.is_map
    ]
    return parcel if parcel.entries else None


def _items(node: Node) -> Iterator[Node]:
    """Those of each list of maps, but for a list of chapters, which hold the lists of cards."""
    children = node.children or []
    if node.is_map:
        for child in children:
            yield from _items(child)
    elif any(child.is_map for child in children):
        for child in children:
            parts = child.children or ()
            is_card = any(part.text and role(part.key) in _SIDES for part in parts)
            yield from (not is_card and list(_items(child))) or [child]


def _record(card: Node) -> dict[str, str]:
    record: dict[str, str] = {}
    for key, value in _cells(card):
        record[key] = f"{record[key]}\n{value}" if key in record else value
    return record


def _cells(node: Node) -> Iterator[tuple[str, str]]:
    for child in node.children or ():
        key = child.key or node.key
        if child.children is None:
            yield key, child.text
        elif key.lower() in ("options", "choices") or any(map(_tick, child.children)):
            yield from _options(child.children)
        else:
            yield from _cells(child) if child.is_map else _listed(key, child.children)


def _listed(key: str, items: list[Node]) -> Iterator[tuple[str, str]]:
    for item in items:
        yield from _cells(item) if item.children else [(key, item.text)]


def _options(items: list[Node]) -> Iterator[tuple[str, str]]:
    for letter, item in zip(cycle(ascii_lowercase), items):
        texts = (part.text for part in item.children or [item] if not _TICK.fullmatch(part.key))
        yield f"option {letter}", max(texts, key=len, default="")
        if _tick(item) in ("true", "yes"):
            yield "correct", letter


def _tick(item: Node) -> str:
    """What an option says of itself, as in `{text: blue, correct: true}`."""
    ticks = (part.text.lower() for part in item.children or () if _TICK.fullmatch(part.key))
    return next(ticks, "")
