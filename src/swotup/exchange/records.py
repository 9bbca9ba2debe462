"""Another program's YAML or JSON as a table: each card is a row, and its keys are the headings."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from string import ascii_lowercase

from swotup.deckfile.keys import canonical
from swotup.deckfile.yaml_tree import Node, Unreadable, parse
from swotup.exchange.html.guess import are_html
from swotup.exchange.media_collector import folder_finder
from swotup.exchange.result import ImportData
from swotup.exchange.source import ImportSource
from swotup.exchange.tables.columns import find_columns
from swotup.exchange.tables.headings import is_wrong_choice, role
from swotup.exchange.tables.read import read_rows
from swotup.exchange.tables.rows import MAX_CELLS, MAX_COLUMNS, TableRow
from swotup.model.notes import AnyNote, Flashcard

_TICK = re.compile("(?:is_?)?correct", re.IGNORECASE)
_SIDES = frozenset({"question", "answer", "side"})
_OPTIONS = re.compile("(?:answer|possible)?_?(?:options|choices|alternatives)|opts", re.IGNORECASE)
_KEY = re.compile(
    "(?:correct|right|solution)(?!.*(?:expl|feedback|text)).*|answer_?(?:index|key)?", re.I
)
_GROUP = "\0"
"""Stands for the name of the list that a card is in, among its keys."""
_TITLES = ("title", "name")
_BARE_GAP = re.compile(r"[^`]*\{\{c1::")

type _Record = tuple[int, dict[str, str]]
"""A card's line, and its text by key."""


class _RepeatedKeyError(Exception):
    """Two cards have run together, as the deck's own reader will say."""


def read_records(source: ImportSource, text: str, *, from_zero: bool = False) -> ImportData | None:
    """Reads YAML records as a table. Returns None if it is invalid, or holds nothing like cards."""
    try:
        documents, problems = parse(text)
        records = [record for document in documents for record in _records(document, "")]
    except Unreadable, _RepeatedKeyError:
        return None
    # A key such as "data", which holds all the cards, is no topic.
    is_filed = len({record.get(_GROUP) for _, record in records}) > 1
    for _, record in records:
        if (group := record.pop(_GROUP, "")) and is_filed:
            record.setdefault("topic", group)
    headings = list(dict.fromkeys(key for _, record in records for key in record))
    if problems or not 2 <= len(headings) <= min(MAX_COLUMNS, MAX_CELLS // (len(records) + 1)):
        return None
    if len(headings) > 2 and not source.options.columns and _SIDES.isdisjoint(map(role, headings)):
        return None
    asked = next((key for key in headings if role(key) == "question"), "")
    for _, record in records:
        gapped = next((key for key in record if "{{c1::" in record[key]), "")
        if asked and gapped and asked not in record:
            record[asked] = record.pop(gapped)
    rows = [TableRow(line, [record.get(key, "") for key in headings]) for line, record in records]
    columns = find_columns(rows, source.options.columns, {}, headings)
    columns.from_zero = from_zero and "option a" in headings
    find = folder_finder(source.path.parent)
    imported = read_rows(rows, columns, {}, "\t", find, source.progress)
    if any("\n" in record.get("answers", "") for _, record in records):
        imported.remarks.append(
            'Every entry under "answers" was taken to be right. If they are options, name the '
            'right one under "correct".'
        )
    return imported if imported.entries else None


def is_for_anki(notes: list[AnyNote]) -> bool:
    """Returns whether the notes are all plain flashcards that hold Anki's gaps or HTML."""
    plain = [note for note in notes if isinstance(note, Flashcard) and not note.reverse]
    sides = (side for note in plain for side in (note.question, note.answer))
    gapped = any(_BARE_GAP.match(note.question) for note in plain)
    return len(plain) == len(notes) and (gapped or are_html(sides))


def _records(node: Node, topic: str) -> Iterator[_Record]:
    """Yields the cards found at any depth below a node."""
    children = node.children or []
    filed = {_GROUP: topic} if topic and canonical(topic) != "cards" else {}
    if node.is_map and sum(bool(part.text) and role(part.key) in _SIDES for part in children) > 1:
        yield node.line, filed | _record(node)
    elif node.is_map and role(node.key) == "question" and _holds_pairs(node):
        yield from ((pair.line, {"question": pair.key, "answer": pair.text}) for pair in children)
    elif node.is_map and _has_prompts_as_keys(children):
        for child in children:
            if child.is_map:
                yield child.line, filed | {"question": child.key} | _record(child)
    elif node.is_map and children and all(_holds_pairs(child) for child in children):
        for group in children:
            for pair in group.children or ():
                yield pair.line, {"question": pair.key, "answer": pair.text, _GROUP: group.key}
    elif node.is_map:
        topic = _title(children) or topic
        for child in children:
            yield from _records(child, topic if role(child.key) or topic else child.key)
    elif any(child.children for child in children):
        for child in children:
            yield from _item(child, filed, topic)


def _item(item: Node, filed: dict[str, str], topic: str) -> Iterator[_Record]:
    parts = item.children or [item]
    if not item.is_map:
        texts = [part.text for part in parts]
        yield item.line, filed | {"question": texts[0], "answer": "\n".join(texts[1:])}
        return
    is_card = any((part.text or part.is_map) and role(part.key) in _SIDES for part in parts)
    # A chapter holds lists of cards.
    lists = [] if is_card else [part for part in parts if not part.is_map]
    inner = [record for part in lists for record in _records(part, _title(parts) or topic)]
    yield from inner or [(item.line, filed | _record(item))]


def _title(parts: list[Node]) -> str:
    return next((part.text[:100] for part in parts if part.key.lower() in _TITLES), "")


def _has_prompts_as_keys(children: list[Node]) -> bool:
    """Returns whether each map among them holds an answer and no question, as `cat: {def: …}`."""
    held = [{role(part.key) for part in one.children or ()} for one in children if one.is_map]
    return bool(held) and all(found & _SIDES == {"answer"} for found in held)


def _holds_pairs(group: Node) -> bool:
    pairs = group.children or ()
    sides = sum(role(pair.key) in _SIDES for pair in pairs)
    return group.is_map and sides < 2 and all(pair.text for pair in pairs)


def _record(card: Node) -> dict[str, str]:
    keys = [child.key for child in card.children or ()]
    if len(set(keys)) < len(keys):
        raise _RepeatedKeyError
    values: defaultdict[str, list[str]] = defaultdict(list)
    for key, value in _cells(card):
        values[key].append(value)
    return {key: "\n".join(listed) for key, listed in values.items()}


def _cells(node: Node) -> Iterator[tuple[str, str]]:
    has_key = any(_KEY.fullmatch(child.key) for child in node.children or ())
    has_ticks = any(_tick(item) for one in node.children or () for item in one.children or ())
    for child in node.children or ():
        key = child.key or node.key
        if has_ticks and key in ("correct", "incorrect"):
            continue  # Beside options that are ticked, these are messages.
        if child.children is None:
            yield node.key if key == "text" and role(node.key) in _SIDES else key, child.text
        elif is_wrong_choice(key) and not child.is_map:
            wrong = zip(ascii_lowercase, child.children, strict=False)
            yield from ((f"wrong {letter}", item.text) for letter, item in wrong)
        elif child.is_map and _KEY.fullmatch(key) and all(map(_is_switch, child.children)):
            ticked = zip(ascii_lowercase, child.children, strict=False)
            yield from (("correct", letter) for letter, item in ticked if item.text == "true")
        elif (
            _OPTIONS.fullmatch(key)
            or (has_key and key.lower() == "answers")
            or any(map(_tick, child.children))
        ):
            yield from _options(child.children)
        else:
            yield from _cells(child) if child.is_map else _listed(key, child.children)


def _is_switch(node: Node) -> bool:
    return node.text in ("true", "false")


def _listed(key: str, items: list[Node]) -> Iterator[tuple[str, str]]:
    for item in items:
        yield from _cells(item) if item.children else [(key, item.text)]


def _options(items: list[Node]) -> Iterator[tuple[str, str]]:
    for letter, item in zip(cycle(ascii_lowercase), items):
        texts = (part.text for part in item.children or [item] if _may_be_option(part, item))
        yield f"option {letter}", max(texts, key=len, default="")
        if _tick(item) in ("true", "yes"):
            yield "correct", letter


def _may_be_option(part: Node, item: Node) -> bool:
    is_about_it = role(part.key) in ("other", "explanation") or part.key == "feedback"
    return part is item or not (is_about_it or _TICK.fullmatch(part.key))


def _tick(item: Node) -> str:
    """Returns the `correct` value of an option such as `{text: blue, correct: true}`, if any."""
    ticks = (part.text.lower() for part in item.children or () if _TICK.fullmatch(part.key))
    return next(ticks, "")
