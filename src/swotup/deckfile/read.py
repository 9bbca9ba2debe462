"""Reads a deck file: its good cards, and every problem with its line and remedy."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from swotup.cardtext.encoding import decode, describe_guess, is_guess
from swotup.deckfile import keys
from swotup.deckfile.diagnostics import NO_SPACE
from swotup.deckfile.files import (
    MAX_CARD_CHARACTERS,
    MAX_DECK_BYTES,
    MAX_PROBLEMS,
    TOO_LARGE,
    TOO_MANY_ERRORS,
)
from swotup.deckfile.kinds import CARD_KEYS, KINDS_BY_KEY, note_from
from swotup.deckfile.lessons import ParsedLesson, is_lesson, read_lesson
from swotup.deckfile.options import Options, read_options, with_options
from swotup.deckfile.recovery import parse_card_by_card
from swotup.deckfile.values import Values
from swotup.deckfile.yaml_tree import Node, Unreadable, parse
from swotup.errors import UserError
from swotup.model.card import Problem
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote, Flashcard
from swotup.questions.validate import validate

_FENCE = re.compile("^```", re.MULTILINE)
_TWO_SIDES = {("question", "answer"), ("front", "back"), ("q", "a")}
_OPENING_KEYS = {"question"} | {k for k, kind in KINDS_BY_KEY.items() if not kind.needs_question}
_SWITCHED = ("true", "false", "yes", "no")
_TWICE_IN_A_CARD = 'Keep one, or start the next card with "- ".'
_TOO_MANY_TAGS = "the deck's tags are too long for so many cards. Shorten them, to read the rest."

type Check = Callable[[AnyNote], list[str]]
"""Returns a message for each thing that is wrong with a note."""


class ParsedNote(Struct, gc=False):
    note: AnyNote
    line: int
    node: Node
    """Where the card is written. A `question: answer` pair has its question as the key."""
    parent: Node | None
    """The list or map that it stands in, unless it is a document of its own."""
    deck_tags: tuple[str, ...]
    """The note's tags that come from the top of the file."""
    deck_options: Options = frozendict()


class DeckFile(Struct):
    title: str = ""
    description: str = ""
    entries: list[ParsedNote] = []
    problems: list[Problem] = []
    broken: bool = False
    """A syntax error may be hiding cards."""
    parent: Node | None = None
    """The last list or map of cards, to which new ones are added."""
    last_tags: tuple[str, ...] = ()
    """The deck's tags that an added card would get."""
    last_options: Options = frozendict()
    lessons: list[ParsedLesson] = []


def read_deck(data: bytes, check: Check = validate) -> DeckFile:
    """Decodes and reads a deck file. Its first problems go into `problems`; nothing is raised."""
    try:
        if len(data) > MAX_DECK_BYTES:
            raise UserError(TOO_LARGE)
        text, encoding = decode(data)
        deck = read_text(text, check)
        if rest := deck.problems[MAX_PROBLEMS + 1 :]:
            more = f"{plural(len(rest), 'more problem')} from here on. Fix those above first."
            only_warnings = all(problem.warning for problem in rest)
            deck.problems[MAX_PROBLEMS + 1 :] = [Problem(rest[0].line, more, only_warnings)]
        warn_of_guess(deck, data, text, encoding)
        return deck
    except UserError as error:
        return DeckFile(problems=[Problem(1, str(error))], broken=True)


def warn_of_guess(deck: DeckFile, data: bytes, text: str, encoding: str) -> None:
    """Adds a warning at the first line that is not UTF-8, if the encoding is a guess."""
    if is_guess(text, encoding):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        message = (
            f"this line is not UTF-8, so the file {describe_guess(text, encoding)}. "
            "If that looks wrong, retype the line and save the file as UTF-8."
        )
        deck.problems.insert(0, Problem(line, message, warning=True, misleads=True))


def read_text(text: str, check: Check = validate) -> DeckFile:
    """Reads a deck's text. A note that is faulty, or fails `check`, is reported and left out."""
    deck = DeckFile()
    # The parser skips a byte-order mark without counting it.
    body = text.lstrip("\ufeff")
    if _FENCE.match(body.lstrip()):
        # A deck copied from a web page. Its fences become comments, so that nothing shifts.
        body = _FENCE.sub("#``", body)
    try:
        documents, deck.problems = parse(body, offset=len(text) - len(body))
    except Unreadable as error:
        text = body.replace("\r\n", "\n").replace("\r", "\n")
        documents, deck.problems = parse_card_by_card(text, error)
        deck.broken = True
    reader = _Reader(text, deck, check)
    with suppress(_Stopped):
        for document in documents:
            reader.read_document(document)
    deck.problems = sorted(dict.fromkeys(deck.problems), key=lambda problem: problem.line)
    return deck


def read_note(text: str) -> AnyNote:
    """Returns the one note that the YAML describes. Any problem raises `UserError`."""
    deck = read_text(text)
    if deck.problems:
        raise UserError(f"Line {deck.problems[0].line}: {deck.problems[0].message}")
    if len(deck.entries) != 1:
        raise UserError('Write one card, such as "question: ..." with "answer: ..." under it.')
    return deck.entries[0].note


def with_tags(note: AnyNote, deck_tags: tuple[str, ...]) -> AnyNote:
    """Returns the note with its deck's tags before its own."""
    if not deck_tags:
        return note
    tags = tuple(dict.fromkeys(deck_tags + note.tags)) if note.tags else deck_tags
    return replace(note, tags=tags)


class _Stopped(Exception):
    """The rest of the file is not worth reading."""


class _Reader:
    def __init__(self, text: str, deck: DeckFile, check: Check) -> None:
        self._deck, self._check = deck, check
        self._values = Values(text, deck.problems, CARD_KEYS)
        self._id_lines: dict[str, int] = {}
        self._invalid_cards = 0
        # Each card stores its deck's tags, so a small file could fill the memory.
        self._tag_characters_left = 5 * len(text) + 2_000_000

    def read_document(self, root: Node) -> None:
        nodes = root.children
        if nodes is None:
            if root.text:
                self._deck.broken = True
                self._report_not_a_card(root)
        elif not root.is_map:
            self._read_cards(root)
        elif any(map(_holds_cards, nodes)):
            self._deck.last_tags, self._deck.last_options = (), {}
            parent = self._read_header(nodes)
            if parent is not None:
                self._read_cards(parent)
        elif _is_one_card(nodes):
            self._deck.parent = None
            self._read_card(root)
        else:
            head = 0
            while head < len(nodes) and _is_header(nodes[head]):
                head += 1
            self._read_header(nodes[:head])
            self._deck.parent = root if nodes[head:] else None
            self._read_pairs(nodes[head:])

    def _read_header(self, nodes: list[Node]) -> Node | None:
        """Reads the keys at the top of a deck, and returns the list of cards left to read."""
        values, deck = self._values, self._deck
        lists = [node for node in nodes if _holds_cards(node)]
        fields = values.fields([node for node in nodes if not _holds_cards(node)], keys.DECK)
        deck.title = deck.title or values.text(fields.get("title"))
        deck.description = deck.description or values.text(fields.get("description"))
        if "tags" in fields:
            self._deck.last_tags = tuple(filter(None, values.tags(fields["tags"])))
        deck.last_options = {**deck.last_options, **read_options(values, fields, keys.OPTIONS)}
        # Two decks pasted together lose none of their cards.
        for parent in lists[:-1]:
            self._read_cards(parent)
        for parent in lists:
            if keys.canonical(parent.key) != "cards":
                values.error(parent, f'unknown key "{parent.key[:80]}". Did you mean "cards"?')
            elif parent.key.lower() == lists[0].key.lower() and parent is not lists[0]:
                values.report_repeated(parent, lists[0], "Delete the second of these lines.")
        return lists[-1] if lists else None

    def _read_cards(self, parent: Node) -> None:
        self._deck.parent = parent
        if parent.is_map:
            self._read_pairs(parent.children or [])
            return
        for node in parent.children or ():
            if node.is_map and node.children:
                self._read_card(node)
            elif node.text or node.children:
                self._report_not_a_card(node)

    def _stop(self, node: Node, message: str) -> NoReturn:
        """Ends the reading. The deck counts as broken, so the unread cards keep their histories."""
        self._deck.problems.append(Problem(node.line, message))
        self._deck.broken = True
        raise _Stopped

    def _report_not_a_card(self, node: Node) -> None:
        remedy = (
            'Write "- question: ..." with "answer: ..." under it, and a space after each colon.'
        )
        self._values.error(node, f"this is not a card. {remedy}")

    def _read_pairs(self, nodes: list[Node]) -> None:
        seen: dict[str, Node] = {}
        for node in nodes:
            if (first := seen.setdefault(node.key, node)) is not node:
                self._values.report_repeated(
                    node, first, "Join the answers, or reword one question."
                )
            else:
                self._read_pair(node)

    def _read_pair(self, node: Node) -> None:
        values = self._values
        errors = values.errors
        note: AnyNote | None = None
        if node.key[:1] == "-" and keys.canonical(node.key[1:]) in _OPENING_KEYS:
            values.error(node, NO_SPACE)
        elif not node.key.strip():
            values.error(node, "this card has no question. Write one before the colon.")
        elif node.is_map and any(_is_card_key(child.key) for child in node.children or ()):
            question = Node("question", node.key, node.line, node.start, node.start, node.start)
            fields = values.fields([question, *(node.children or ())], CARD_KEYS)
            note = note_from(values, node, fields)
        else:
            note = Flashcard(question=node.key, answer=values.required_text(node))
        if note is not None and errors == values.errors:
            self._add_if_valid(note, node)

    def _read_card(self, node: Node) -> None:
        values, nodes = self._values, node.children or []
        if len(nodes) == 2:
            # The commonest card by far takes a short cut.
            question, answer = nodes
            if (
                (question.key, answer.key) in _TWO_SIDES
                and question.text.strip()
                and answer.text.strip()
            ):
                self._add_if_valid(Flashcard(question=question.text, answer=answer.text), node)
                return
        if len(nodes) == 1 and _is_question(nodes[0].key):
            self._read_pair(nodes[0])
            return
        if is_lesson(nodes):
            self._read_lesson(node)
            return
        errors = values.errors
        fields = values.fields(nodes, CARD_KEYS, _TWICE_IN_A_CARD)
        # A misspelt key would be reported a second time, as a missing one.
        if errors == values.errors:
            note = note_from(values, node, fields)
            if note is not None and errors == values.errors:
                self._add_if_valid(note, node)

    def _read_lesson(self, node: Node) -> None:
        values, errors = self._values, self._values.errors
        lesson = read_lesson(values, node)
        if node.end - node.start > MAX_CARD_CHARACTERS:
            limit = f"{MAX_CARD_CHARACTERS:,} characters"
            values.error(node, f"a lesson holds at most {limit}. Split it.")
        for fault in self._check(lesson.example) if lesson.example else ():
            values.error(node, fault)
        if errors == values.errors and not node.faulty:
            self._deck.lessons.append(ParsedLesson(lesson, len(self._deck.entries), node))

    def _add_if_valid(self, note: AnyNote, node: Node) -> None:
        if node.faulty:
            return
        deck, tags = self._deck, self._deck.last_tags
        if tags:
            self._tag_characters_left -= sum(map(len, tags)) + 2 * len(tags)
            if self._tag_characters_left < 0:
                self._stop(node, _TOO_MANY_TAGS)
        note = with_options(with_tags(note, tags), deck.last_options)
        if node.end - node.start > MAX_CARD_CHARACTERS:
            faults = [f"a card holds at most {MAX_CARD_CHARACTERS:,} characters. Split it."]
        elif note.id in self._id_lines:
            lines = f"lines {self._id_lines[note.id]} and {node.line}"
            faults = [f'the cards on {lines} share the id "{note.id[:80]}". Change this one.']
        else:
            faults = self._check(note)
        if faults:
            deck.problems.extend(Problem(node.line, fault) for fault in faults)
            self._invalid_cards += 1
            if self._invalid_cards >= MAX_PROBLEMS:
                self._stop(node, TOO_MANY_ERRORS)
            return
        if note.id:
            self._id_lines[note.id] = node.line
        deck.entries.append(ParsedNote(note, node.line, node, deck.parent, tags, deck.last_options))


def _is_header(node: Node) -> bool:
    """Returns whether a leading pair of a plain map is about the deck. `case: Fall` is a card."""
    key = keys.canonical(node.key)
    return key in keys.HEADER or (key in keys.OPTIONS and node.text.lower() in _SWITCHED)


def _is_question(key: str) -> bool:
    """Returns whether the key of a lone pair in a list is a question, as in `- lenient: mild`."""
    return keys.canonical(key) in (*keys.OPTIONS, *keys.NEWER) or not _is_card_key(key)


def _holds_cards(node: Node) -> bool:
    """Returns whether a top-level key holds the deck's cards. `notes: apuntes` is itself a card."""
    if node.text or keys.canonical(node.key) == "parts":
        return False
    if keys.canonical(node.key) == "cards":
        return node.key.lower() != "notes" or not node.children or _lists_maps(node) or node.is_map
    first = node.children[0] if node.children and not node.is_map else None
    return first is not None and first.is_map and _is_one_card(first.children or [])


def _lists_maps(node: Node) -> bool:
    return not node.is_map and any(child.is_map for child in node.children or ())


def _is_card_key(key: str) -> bool:
    key = keys.canonical(key)
    return key in CARD_KEYS or keys.nearest(key, ("question", "answer", "cloze")) is not None


def _is_one_card(nodes: list[Node]) -> bool:
    """Returns whether a map's keys are those of a single card."""
    names = [keys.canonical(node.key) for node in nodes[:20]]
    known = sum(name in CARD_KEYS for name in names)
    asks = not _OPENING_KEYS.isdisjoint(names)
    return asks and not KINDS_BY_KEY.keys().isdisjoint(names) and known * 2 > len(names)
