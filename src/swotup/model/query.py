"""The query language: from what a user types to a tree of terms."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, get_args

from msgspec import Struct

from swotup.cardtext.encoding import fold
from swotup.errors import UserError
from swotup.model.notes import AnyNote

MAX_PIECES = 400
"""Words, phrases, brackets and the gaps between them."""
MAX_DEPTH = 10
MAX_PATTERN_CHARACTERS = 2000
MAX_CHARACTERS = 20_000_000
"""Enough to name 700,000 cards by id."""

KINDS = tuple(str(kind.__struct_config__.tag) for kind in get_args(AnyNote.__value__))
STATES = ("due", "new", "suspended", "buried", "leech", "review", "learn")
PROPERTIES = ("due", "ivl", "ease", "reps", "lapses")

type Pattern = tuple[str, ...]
"""Folded pieces of text, with a wildcard between each and the next."""


class Words(Struct, frozen=True):
    pattern: Pattern


class InDeck(Struct, frozen=True):
    pattern: Pattern


class Tagged(Struct, frozen=True):
    pattern: Pattern


class OfKind(Struct, frozen=True):
    kind: str


class Is(Struct, frozen=True):
    state: str


class Compare(Struct, frozen=True):
    name: str
    operator: str
    value: float


class WithId(Struct, frozen=True):
    ids: tuple[str, ...]


class Not(Struct, frozen=True):
    term: Query


class And(Struct, frozen=True):
    terms: tuple[Query, ...]


class Or(Struct, frozen=True):
    terms: tuple[Query, ...]


type Query = Words | InDeck | Tagged | OfKind | Is | Compare | WithId | Not | And | Or

_EXAMPLES = {
    "deck": "deck:ml",
    "tag": "tag:metrics",
    "kind": "kind:cloze",
    "is": "is:due",
    "prop": "prop:lapses>3",
    "id": "the ids that `swotup cards --json` prints",
}
_SYNONYMS = {"decks": "deck", "tags": "tag", "note": "kind", "cid": "id"}
_ONLY_IN_ANKI = ("added", "edited", "rated", "introduced", "flag", "nid", "re", "front", "back")
_FIELD = re.compile(r"([A-Za-z]+):(.*)", re.DOTALL)
_COMPARISON = re.compile(r"([a-z]+)(<=|>=|!=|=|<|>)(-?\d{1,9}(?:\.\d+)?)", re.ASCII)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# The keyboards of phones and of other languages give curly quotes in place of straight ones.
_QUOTES = '"“”„'
_PIECE = re.compile(
    rf"[{_QUOTES}](?P<phrase>(?:[^{_QUOTES}\\]++|\\.)*+)[{_QUOTES}]"
    rf"|(?:[^(){_QUOTES}\s\\]++|\\[{_QUOTES}\\]?)++|\s+|.",
    re.DOTALL,
)
_OPERATORS = ("or", "and")
_SPECIAL = rf"[{_QUOTES}\\*:,]"
_ESCAPE = re.compile(rf"\\({_SPECIAL})")
_EMPTY = "Something is missing between ( and ). To search for brackets, put them in quotes."


class _Token(NamedTuple):
    mark: str
    """One of ( ) - and or; empty for a term."""
    text: str = ""


def parse(query: str) -> Query:
    """Parses a search. An empty one gives an empty `And`, which every card satisfies."""
    if len(query) > MAX_CHARACTERS:
        raise UserError(f"A search can have {MAX_CHARACTERS:,} characters. Shorten it.")
    tokens = list(_tokens(_UNSTORABLE.sub("\ufffd", query)))[::-1]
    if not tokens:
        return And(())
    tree = _alternatives(tokens, 0)
    if tokens:
        raise UserError("A ) has no ( before it. To search for a bracket, put it in quotes.")
    return tree


def with_ids(card_ids: Iterable[str]) -> str:
    """Returns a query that finds exactly these cards."""
    return f'id:"{",".join(map(_escape, card_ids)) or ","}"'


def in_deck(name: str) -> str:
    """Returns a query that finds the cards of this deck or folder."""
    return f"deck:{name}" if re.fullmatch(r"[\w/.-]+", name) else f'deck:"{_escape(name)}"'


def _escape(text: str) -> str:
    return re.sub(_SPECIAL, r"\\\g<0>", text)


def _tokens(query: str) -> Iterator[_Token]:
    pieces = list(islice(_PIECE.finditer(f"{query} "), MAX_PIECES + 1))
    if len(pieces) > MAX_PIECES:
        raise UserError(f"A search can have about {MAX_PIECES // 2} words. Shorten it.")
    word, quoted, brackets = "", False, 0
    for match in pieces:
        piece = match[0]
        if match["phrase"] is not None:
            word, quoted = word + match["phrase"], True
        elif piece in _QUOTES:
            raise UserError('A " is never closed. End the phrase, or write \\" for a quote mark.')
        elif piece == "(" and (quoted or word.lower() not in ("", *_OPERATORS)):
            # A bracket that opens inside a word, as in f(x), is text, and so is its partner.
            word, brackets = word + piece, brackets + 1
        elif piece == ")" and brackets:
            word, brackets = word + piece, brackets - 1
        elif piece.isspace() or piece in "()":
            if not quoted and word.lower() in _OPERATORS:
                yield _Token(word.lower())
            elif word or quoted:
                yield _Token("", word)
            if not piece.isspace():
                yield _Token(piece)
            word, quoted = "", False
        elif piece.startswith("-") and not (word or quoted):
            yield _Token("-")
            word = piece[1:]
        else:
            word += piece


def _alternatives(tokens: list[_Token], depth: int) -> Query:
    """Parses terms joined by "and" and "or". `tokens` is a stack, with the next on top."""
    if depth > MAX_DEPTH:
        raise UserError(f"Brackets can go {MAX_DEPTH} deep. Remove some.")
    groups = [[_term(tokens, depth)]]
    while tokens and tokens[-1].mark != ")":
        if tokens[-1].mark in _OPERATORS:
            operator = tokens.pop().mark
            if not tokens or tokens[-1].mark == ")":
                raise _stray_operator(operator)
            if operator == "or":
                groups.append([])
        groups[-1].append(_term(tokens, depth))
    terms = tuple(group[0] if len(group) == 1 else And(tuple(group)) for group in groups)
    return terms[0] if len(terms) == 1 else Or(terms)


def _term(tokens: list[_Token], depth: int) -> Query:
    negated = False
    while tokens and tokens[-1].mark == "-":
        tokens.pop()
        negated = not negated
    if not tokens:
        raise UserError('A - needs a word after it, as in -ridge. Write "-" to search for a dash.')
    mark, text = tokens.pop()
    if mark == "(":
        if tokens and tokens[-1].mark == ")":
            raise UserError(_EMPTY)
        term = _alternatives(tokens, depth + 1) if tokens else And(())
        if not tokens:
            raise UserError("A ( is never closed. Add ), or put the bracket in quotes.")
        tokens.pop()
    elif mark == ")":
        raise UserError("A ) comes too early. To search for a bracket, put it in quotes.")
    elif mark:
        raise _stray_operator(mark)
    else:
        term = _leaf(text)
    return Not(term) if negated else term


def _stray_operator(operator: str) -> UserError:
    return UserError(f'"{operator}" needs a word on each side. Put it in quotes to search for it.')


def _leaf(text: str) -> Query:
    field = _FIELD.fullmatch(text)
    name, value = (field[1].lower(), field[2]) if field else ("", text)
    name = _SYNONYMS.get(name, name)
    if name in _ONLY_IN_ANKI and value[:1] not in ("", ":", " "):
        raise UserError(f"{name}: is not a filter here. Write {name}\\: to search for it as text.")
    if name not in _EXAMPLES or value.startswith(":") or (value[:1] == " " and name != "id"):
        return Words(_pattern(text))
    if name == "is":
        return Is(_one_of(name, value, STATES))
    if name == "kind":
        return OfKind(_one_of(name, value, KINDS))
    if not value:
        raise UserError(f"{name}: needs a value straight after it, such as {_EXAMPLES[name]}.")
    if name == "deck":
        return InDeck(_pattern(value.replace("::", "/").rstrip("/")))
    if name == "tag":
        return Not(Tagged(("", ""))) if value.lower() == "none" else Tagged(_pattern(value))
    if name == "id":
        return WithId(tuple(_split(value, ",")))
    return _comparison(value)


def _one_of(name: str, value: str, known: tuple[str, ...]) -> str:
    """Returns the known value that starts with `value`, so that results come during typing."""
    fitting = [choice for choice in known if choice.startswith(value.lower())]
    if len(fitting) != 1:
        raise UserError(f"{name}: takes {', '.join(known[:-1])} or {known[-1]}.")
    return fitting[0]


def _comparison(value: str) -> Compare:
    match = _COMPARISON.fullmatch(value.lower())
    if not match or match[1] not in PROPERTIES:
        raise UserError(f"prop: compares {', '.join(PROPERTIES)}, as in {_EXAMPLES['prop']}.")
    return Compare(match[1], match[2], float(match[3]))


def _pattern(text: str) -> Pattern:
    if len(text) > MAX_PATTERN_CHARACTERS:
        raise UserError(f"A phrase can have up to {MAX_PATTERN_CHARACTERS:,} characters.")
    return tuple(map(fold, _split(text, "*")))


def _split(text: str, separator: str) -> list[str]:
    """Splits at each separator that has no backslash before it, and undoes the escapes."""
    marked = _ESCAPE.sub(lambda match: "\0" if match[1] == separator else match[1], text)
    return [piece.replace("\0", separator) for piece in marked.split(separator)]
