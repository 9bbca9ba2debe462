"""Chooses the questions of a mock exam, from the decks' content and the seed alone."""

import re
import secrets
from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from random import Random

from swotup.cardtext.encoding import digest, storable
from swotup.errors import UserError
from swotup.model.card import Card, Deck
from swotup.model.events import QuizItem, QuizSet
from swotup.services.quiz.quiz import Quiz
from swotup.services.search import find
from swotup.services.store import Store
from swotup.storage.due import quiz_candidates

MAX_QUESTIONS = 1000
MAX_MINUTES = 24 * 60

_SHARES = {("flashcard", "cloze", "occlusion"): 0.2, ("parts",): 0.15}
"""Of a paper's questions: written answers, and problems in parts. The rest are short."""
_ASKS_WHY = re.compile(r"\b(?:why|explain)\b", re.IGNORECASE)
_WHY_TRIES = 4


def request_digest(decks: Sequence[Deck], search: str) -> str:
    """Returns a digest of the decks and search, by which an unfinished quiz is found again."""
    names = sorted(deck.name for deck in decks)
    return digest("\0".join([*names, search]), 8)


def build_quiz(
    store: Store, decks: Sequence[Deck], search: str, count: int, minutes: float, seed: str
) -> Quiz:
    """Returns a new quiz of up to `count` questions, taken evenly from the decks."""
    if not 1 <= count <= MAX_QUESTIONS:
        raise UserError(f"A mock exam has from 1 to {MAX_QUESTIONS:,} questions.")
    if not 0 <= minutes <= MAX_MINUTES:
        raise UserError(f"The time limit is at most {MAX_MINUTES:,} minutes; 0 means none.")
    seed = storable(seed.strip()) or str(secrets.randbelow(1_000_000))
    rng, kinds_used = Random(seed), Counter[str]()
    allowed = set(find(store, search)) if search else None
    ordered = sorted(decks, key=lambda deck: deck.name)
    rng.shuffle(ordered)
    sources = [_items(store, deck, allowed, rng, kinds_used) for deck in ordered]
    items = list(islice(_round_robin(sources), count))
    if not items:
        where = "match that search" if search else "are in those decks"
        raise UserError(f"No cards {where}, or all of them are suspended.")
    rng.shuffle(items)
    return Quiz(store, QuizSet(tuple(items), seed, request_digest(decks, search), count, minutes))


def _round_robin(sources: Sequence[Iterator[QuizItem]]) -> Iterator[QuizItem]:
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        if item := next(source, None):
            yield item
            waiting.append(source)


def _items(
    store: Store, deck: Deck, allowed: Container[str] | None, rng: Random, kinds_used: Counter[str]
) -> Iterator[QuizItem]:
    """Yields one card from each note of a deck, each of the sort that the paper most lacks."""
    notes: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    with store.database.read() as transaction:
        for card_id, position, kind in quiz_candidates(transaction, deck.number):
            if allowed is None or card_id in allowed:
                notes[kind][position].append(card_id)
    left = {kind: list(notes[kind].values()) for kind in sorted(notes)}
    while kinds := _wanted_kinds([kind for kind in left if left[kind]], kinds_used):
        # A rare kind is favoured, but not so much that its few cards are on every paper.
        weights = [len(left[kind]) ** 0.5 / (1 + kinds_used[kind]) ** 2 for kind in kinds]
        [kind] = rng.choices(kinds, weights)
        if card := _take(store, left[kind], rng, _WHY_TRIES if kind == "flashcard" else 1):
            try:
                draw = store.make_question(card, rng).draw
            except UserError:
                continue
            kinds_used[kind] += 1
            yield QuizItem(card.id, card.deck, card.ordinal, card.note, draw)


def _wanted_kinds(offered: list[str], used: Counter[str]) -> list[str]:
    """Returns the kinds to draw from: written answers or problems if short of their share."""
    for group, share in _SHARES.items():
        is_short = sum(used[kind] for kind in group) < round(share * (used.total() + 1))
        if is_short and (kinds := [kind for kind in offered if kind in group]):
            return ["flashcard"] if "flashcard" in kinds else kinds
    short_questions = [kind for kind in offered if not any(kind in group for group in _SHARES)]
    return short_questions or offered


def _take(store: Store, notes: list[list[str]], rng: Random, tries: int) -> Card | None:
    """Removes a note from the list and returns its card: one that asks why, if a try finds it."""
    for place in rng.sample(range(len(notes)), min(tries, len(notes))):
        card = store.card(rng.choice(notes[place]))
        if card and ("why" in card.note.tags or _ASKS_WHY.search(card.question)):
            break
    del notes[place]
    return card
