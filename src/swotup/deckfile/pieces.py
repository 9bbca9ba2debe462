"""Cuts a long deck into short ones, each with the same head, that can be read side by side.

A cut may fall inside a quoted text, and the pieces may share an id. So they stand for the deck
only if their `written_ids` are all there and all differ. Otherwise it has to be read whole.
"""

import re
from typing import NamedTuple

from swotup.deckfile.files import MAX_DECK_BYTES
from swotup.deckfile.read import DeckFile, read_text

PIECE_BYTES = 250_000

_CARDS = re.compile(rb"^cards: *\r?\n", re.MULTILINE)
_FIRST_CARD = re.compile(rb"^( *)- ", re.MULTILINE)
_EMPTY_LINES = re.compile(rb"(?: *(?:#.*|\r)?\n)*")
_LONGEST_HEAD = 20_000
# YAML ends a line at these too, and they would not be counted.
_RARE_BREAKS = ("\x85".encode(), "\u2028".encode(), "\u2029".encode())
_UTF_8 = ("ascii", "utf-8", "utf-8-sig")


class Piece(NamedTuple):
    data: bytes
    lines_left_out: int
    """Between the head and its cards."""


def cut(data: bytes, size: int = PIECE_BYTES) -> list[Piece]:
    """No pieces, unless the deck is long, and all that follows its head is one list."""
    start = match.end() if (match := _CARDS.search(data, 0, _LONGEST_HEAD)) else 0
    first = _FIRST_CARD.search(data, start, start + _LONGEST_HEAD)
    if not first or not 2 * size < len(data) <= MAX_DECK_BYTES:
        return []
    head, margin = data[:start], first[1]
    stray_line = re.compile(rb"\n(?!%b(?: |- )| *(?:#|\r?\n|\Z))" % margin)
    if (
        not _EMPTY_LINES.fullmatch(data, start, first.start())
        or stray_line.search(data, first.start())
        or read_text(head.decode(errors="replace")).entries
    ):
        return []
    pieces, lines = [], 0
    while start < len(data):
        end = data.find(b"\n%b- " % margin, max(start + size, first.end())) + 1 or len(data)
        pieces.append(Piece(head + data[start:end], lines))
        lines += data.count(b"\n", start, end)
        start = end
    return pieces


def written_ids(data: bytes, piece: DeckFile) -> frozenset[str] | None:
    """None if the cards of this piece might read otherwise in the whole deck."""
    has_lone_return = b"\r" in data and data.count(b"\r") > data.count(b"\r\n")
    if has_lone_return or any(mark in data for mark in _RARE_BREAKS):
        return None
    if piece.problems or piece.broken or piece.encoding.lower() not in _UTF_8:
        return None
    return frozenset(entry.note.id for entry in piece.entries if entry.note.id)
