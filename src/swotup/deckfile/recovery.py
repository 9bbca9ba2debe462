"""Reads a file that has syntax errors card by card, so that one mistake costs one card."""

import re
from collections.abc import Iterator
from itertools import pairwise

from swotup.deckfile.diagnostics import diagnose
from swotup.deckfile.files import MAX_PROBLEMS, TOO_MANY_ERRORS
from swotup.deckfile.keys import canonical
from swotup.deckfile.yaml_tree import Node, Unreadable, parse
from swotup.model.card import Problem

_LINE = re.compile(r"^([ \t]*)([^\s#].*)", re.MULTILINE)
_DOCUMENT_MARK = re.compile(r"(?:---|\.\.\.)(?:\s|$)")
_EMPTY_KEY = re.compile(r"(\w+):\s*(?:#.*)?")
_CARD_START = re.compile(r"- *\{?\w+:")


def parse_card_by_card(text: str, error: Unreadable) -> tuple[list[Node], list[Problem]]:
    """Returns what `parse` would give without the faulty cards, and their problems."""
    documents: list[Node] = []
    problems: list[Problem] = []
    failures, line = 0, 1
    # Each piece costs a new parser, and pieces that average under ten characters are no cards.
    pieces_left = max(len(text) // 10, 50_000)
    root = cards = None
    for (start, is_card), (end, _) in pairwise([*_piece_starts(text), (len(text), False)]):
        if root is None:
            line += text.count("\n", 0, start)
        source, first_line = text[start:end], line
        line += source.count("\n")
        if root is None or _DOCUMENT_MARK.match(source):
            root = Node("", "", first_line, start, start, end, children=[], is_map=True)
            cards = None
            documents.append(root)
        try:
            pieces, found = parse(source, first_line, start)
        except Unreadable as failure:
            pieces, found = [], diagnose(source, first_line, failure.line, failure.complaint)
            failures += 1
        problems += found
        pieces_left -= 1
        if failures >= MAX_PROBLEMS or not pieces_left:
            problems.append(Problem(line, TOO_MANY_ERRORS))
            break
        for piece in pieces:
            if piece.children:
                cards = _attach(piece, is_card, root, cards)
            elif piece.text:
                problems += diagnose(source, first_line, 0, "it has no key")
                failures += 1
    if not failures:
        line = min(error.line, text.count("\n"))
        problems += diagnose(text.split("\n")[line], line + 1, 0, error.complaint)
    return documents, problems


def _attach(piece: Node, is_card: bool, root: Node, cards: Node | None) -> Node | None:
    """Adds a parsed piece to the document, and returns the node that now holds the cards."""
    assert root.children is not None and piece.children is not None
    if not is_card:
        root.children += piece.children if piece.is_map else []
        last = piece.children[-1]
        return last if canonical(last.key) == "cards" and not last.text else cards
    if cards is None:
        cards = Node("cards", "", piece.line, piece.start, piece.start, piece.end)
        root.children.append(cards)
    if not cards.children:
        cards.children, cards.is_map = [], piece.is_map
    if piece.is_map == cards.is_map:
        cards.children += piece.children
    else:
        cards.children += [piece] if piece.is_map else piece.children
    return cards


def _piece_starts(text: str) -> Iterator[tuple[int, bool]]:
    """Yields where each card and each top-level key starts, and whether it is a card."""
    margin: int | None = None
    in_cards = first = True
    dashed = False
    for match in _LINE.finditer(text):
        indent, content = len(match[1]), match[2]
        dash = content[0] == "-"
        if not indent and _DOCUMENT_MARK.match(content):
            margin, in_cards, first = None, True, True
            yield match.start(), False
            continue
        if first and content[0] in "[{" and not content.startswith("{{"):
            # Lines mean nothing between brackets.
            yield match.start(), False
            return
        if in_cards and margin is None and (dash or (indent and not first)):
            margin, dashed = indent, dash
        if margin is not None and _starts_card(indent - margin, content, dashed):
            yield match.start(), True
        elif first or not (indent or content[:2] == "- " or content[0] in "]}"):
            key = _EMPTY_KEY.fullmatch(content)
            if key or margin is None:
                margin, in_cards = None, key is not None and canonical(key[1]) == "cards"
            yield match.start(), False
        first = False


def _starts_card(shift: int, content: str, dashed: bool) -> bool:
    if not dashed:
        return shift == 0
    return content[0] == "-" and (shift == 0 or (shift <= 1 and bool(_CARD_START.match(content))))
