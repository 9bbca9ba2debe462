"""Reads a deck file: its good cards, and every problem with its line and remedy."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from swotup.cardtext.encoding import decode, encoding_warning
from swotup.deckfile import keys
from swotup.deckfile.diagnostics import NO_SPACE
from swotup.deckfile.files import MAX_CARD_CHARACTERS, MAX_DECK_BYTES, TOO_LARGE
from swotup.deckfile.kinds import note_from
from swotup.deckfile.recovery import salvage
from swotup.deckfile.values import Values
from swotup.deckfile.yaml_tree import Node, Unreadable, parse
from swotup.errors import UserError
from swotup.model.card import Problem
from swotup.model.notes import AnyNote, Flashcard
from swotup.model.progress import BATCH, Progress, stage
from swotup.questions.validate import validate

_FENCE = re.compile("^```", re.MULTILINE)
_TWO_SIDES = {("question", "answer"), ("front", "back"), ("q", "a")}
_TWICE_IN_A_CARD = 'Keep one, or start the next card with "- ".'
_PARSING_PERCENT = 70

Check = Callable[[AnyNote], list[str]]
"""Gives what is wrong with a note."""


class ParsedNote(Struct, gc=False):
    note: AnyNote
    line: int
    node: Node
    """Where the card is written. A `question: answer` pair has its question as the key."""
    holder: Node | None
    """The list or map that it stands in, unless it is a document of its own."""
    deck_tags: tuple[str, ...]
    """Those of the note's tags that come from the top of the file."""


class DeckFile(Struct):
    title: str = ""
    description: str = ""
    entries: list[ParsedNote] = []
    problems: list[Problem] = []
    broken: bool = False
    """A syntax error may be hiding cards."""
    holder: Node | None = None
    """The last list or map of cards, to which new ones are added."""
    last_tags: tuple[str, ...] = ()
    """Those that an added card gets from the top of the file."""
    encoding: str = ""


def read_deck(data: bytes, check: Check = validate, progress: Progress | None = None) -> DeckFile:
    try:
        if len(data) > MAX_DECK_BYTES:
            raise UserError(TOO_LARGE)
        text, encoding = decode(data)
        deck = replace(read_text(text, check, progress), encoding=encoding)
        if guess := encoding_warning(text, encoding):
            deck.problems.insert(0, Problem(1, f"this file {guess}", warning=True))
        return deck
    except UserError as error:
        return DeckFile(problems=[Problem(1, str(error))], broken=True)


def read_text(text: str, check: Check = validate, progress: Progress | None = None) -> DeckFile:
    deck = DeckFile()
    # The parser skips a byte-order mark without counting it.
    body = text.lstrip("\ufeff")
    if _FENCE.match(body.lstrip()):
        # A deck copied from a web page. Its fences become comments, so that nothing shifts.
        body = _FENCE.sub("#``", body)
    try:
        parsing = stage(progress, 0, _PARSING_PERCENT)
        documents, deck.problems = parse(body, offset=len(text) - len(body), progress=parsing)
    except Unreadable as error:
        text = body.replace("\r\n", "\n").replace("\r", "\n")
        documents, deck.problems = salvage(text, error)
        deck.broken = True
    reader = _Reader(text, deck, check, stage(progress, _PARSING_PERCENT, 100))
    for document in documents:
        reader.read_document(document)
    deck.problems = sorted(dict.fromkeys(deck.problems), key=lambda problem: problem.line)
    return deck


def read_note(text: str) -> AnyNote:
    """One card, with nothing wrong with it."""
    deck = read_text(text)
    for problem in deck.problems:
        raise UserError(f"Line {problem.line}: {problem.message}")
    if len(deck.entries) != 1:
        raise UserError('Write one card, such as "question: ..." with "answer: ..." under it.')
    return deck.entries[0].note


def with_tags(note: AnyNote, deck_tags: tuple[str, ...]) -> AnyNote:
    return replace(note, tags=tuple(dict.fromkeys(deck_tags + note.tags))) if deck_tags else note


class _Reader:
    def __init__(self, text: str, deck: DeckFile, check: Check, progress: Progress) -> None:
        self._deck, self._check, self._progress = deck, check, progress
        self._values = Values(text, deck.problems)
        self._id_lines: dict[str, int] = {}

    def read_document(self, root: Node) -> None:
        nodes = root.children
        if nodes is None:
            if root.text:
                self._deck.broken = True
                self._not_a_card(root)
        elif not root.is_map:
            self._read_cards(root)
        elif any(map(_holds_cards, nodes)):
            self._deck.last_tags = ()
            holder = self._read_header(nodes)
            if holder is not None:
                self._read_cards(holder)
        elif _is_one_card(nodes):
            self._deck.holder = None
            self._read_card(root)
        else:
            head = 0
            while head < len(nodes) and keys.canonical(nodes[head].key) in keys.HEADER:
                head += 1
            self._read_header(nodes[:head])
            self._deck.holder = root if nodes[head:] else None
            self._read_pairs(nodes[head:])

    def _read_header(self, nodes: list[Node]) -> Node | None:
        values, deck = self._values, self._deck
        lists = [node for node in nodes if _holds_cards(node)]
        fields = values.fields([node for node in nodes if not _holds_cards(node)], keys.DECK)
        deck.title = deck.title or values.text(fields.get("title"))
        deck.description = deck.description or values.text(fields.get("description"))
        if "tags" in fields:
            self._deck.last_tags = tuple(filter(None, values.tags(fields["tags"])))
        # Two decks pasted together lose none of their cards.
        for holder in lists[:-1]:
            self._read_cards(holder)
        for holder in lists:
            if keys.canonical(holder.key) != "cards":
                values.error(holder, f'unknown key "{holder.key[:80]}". Did you mean "cards"?')
            elif holder.key.lower() == lists[0].key.lower() and holder is not lists[0]:
                values.repeated(holder, lists[0], "Delete the second of these lines.")
        return lists[-1] if lists else None

    def _read_cards(self, holder: Node) -> None:
        self._deck.holder = holder
        if holder.is_map:
            self._read_pairs(holder.children or [])
            return
        for node in holder.children or ():
            if node.is_map and node.children:
                self._read_card(node)
            elif node.text or node.children:
                self._not_a_card(node)

    def _not_a_card(self, node: Node) -> None:
        remedy = (
            'Write "- question: ..." with "answer: ..." under it, and a space after each colon.'
        )
        self._values.error(node, f"this is not a card. {remedy}")

    def _read_pairs(self, nodes: list[Node]) -> None:
        seen: dict[str, Node] = {}
        for node in nodes:
            if (first := seen.setdefault(node.key, node)) is not node:
                self._values.repeated(node, first, "Join the answers, or reword one question.")
            else:
                self._read_pair(node)

    def _read_pair(self, node: Node) -> None:
        values = self._values
        errors = values.errors
        note: AnyNote | None = None
        if node.key[:1] == "-" and keys.canonical(node.key[1:]) in ("question", "cloze", "solver"):
            values.error(node, NO_SPACE)
        elif not node.key.strip():
            values.error(node, "this card has no question. Write one before the colon.")
        elif node.is_map and any(_is_card_key(child.key) for child in node.children or ()):
            question = Node("question", node.key, node.line, node.start, node.start, node.start)
            fields = values.fields([question, *(node.children or ())], keys.CARD)
            note = note_from(values, node, fields)
        else:
            note = Flashcard(question=node.key, answer=values.required_text(node))
        if note is not None and errors == values.errors:
            self._keep(note, node)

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
                self._keep(Flashcard(question=question.text, answer=answer.text), node)
                return
        if len(nodes) == 1 and not _is_card_key(nodes[0].key):
            self._read_pair(nodes[0])
            return
        errors = values.errors
        fields = values.fields(nodes, keys.CARD, _TWICE_IN_A_CARD)
        # A misspelt key would be reported a second time, as a missing one.
        if errors == values.errors:
            note = note_from(values, node, fields)
            if note is not None and errors == values.errors:
                self._keep(note, node)

    def _keep(self, note: AnyNote, node: Node) -> None:
        if node.faulty:
            return
        deck, tags = self._deck, self._deck.last_tags
        note = with_tags(note, tags)
        if node.end - node.start > MAX_CARD_CHARACTERS:
            faults = [f"a card holds at most {MAX_CARD_CHARACTERS:,} characters. Split it."]
        elif note.id in self._id_lines:
            lines = f"lines {self._id_lines[note.id]} and {node.line}"
            faults = [f'the cards on {lines} share the id "{note.id[:80]}". Change this one.']
        else:
            faults = self._check(note)
        if faults:
            deck.problems.extend(Problem(node.line, fault) for fault in faults)
            return
        if note.id:
            self._id_lines[note.id] = node.line
        deck.entries.append(ParsedNote(note, node.line, node, deck.holder, tags))
        if len(deck.entries) % BATCH == 0:
            self._progress(node.start, len(self._values.source))


def _holds_cards(node: Node) -> bool:
    """In a plain map, `notes: apuntes` is a card like any other."""
    if node.text:
        return False
    if keys.canonical(node.key) == "cards":
        return node.key.lower() != "notes" or not node.children or _lists_maps(node) or node.is_map
    first = node.children[0] if node.children and not node.is_map else None
    return first is not None and first.is_map and _is_one_card(first.children or [])


def _lists_maps(node: Node) -> bool:
    return not node.is_map and any(child.is_map for child in node.children or ())


def _is_card_key(key: str) -> bool:
    key = keys.canonical(key)
    return key in keys.CARD or keys.nearest(key, ("question", "answer", "cloze")) is not None


def _is_one_card(nodes: list[Node]) -> bool:
    """A document may be a single card, without a dash."""
    names = [keys.canonical(node.key) for node in nodes[:20]]
    known = sum(name in keys.CARD for name in names)
    asks = "question" in names or "cloze" in names or "solver" in names
    return asks and not keys.KINDS.keys().isdisjoint(names) and known * 2 > len(names)
