"""The decks' lessons: as a book, by a search, and before the cards that they teach."""

from collections.abc import Sequence
from typing import NamedTuple

from swotup.model.card import Card, Deck
from swotup.model.events import LessonRead
from swotup.model.notes import Lesson
from swotup.model.query import And, Or, Query, Words, parse
from swotup.model.search_index import Searchable, TextsBuilder, folded_bytes
from swotup.services.search_filters import SearchContext, build_filter
from swotup.services.store import Store
from swotup.storage import cards, events, lessons

_SUBJECT = "lessons"


class BookPage(NamedTuple):
    deck: str
    lesson: Lesson


def book(store: Store, decks: Sequence[Deck], search: str = "") -> list[BookPage]:
    """Returns the lessons of these decks in order, or only those that a search finds."""
    with store.database.read() as transaction:
        placed = lessons.in_decks(transaction, [deck.number for deck in decks])
    keep = build_filter(parse(search), SearchContext(store.library.decks, lambda term: set()))
    pages = []
    for deck in (deck for deck in decks if deck.number in placed):
        found, texts = [lesson for _, lesson in placed[deck.number]], TextsBuilder()
        for lesson in found:
            text = folded_bytes(f"{lesson.title}\n{lesson.text}")
            texts.add(-1, "", Searchable("lesson", (), text))
        matching = keep(deck.name, texts.build(), range(len(found)))
        pages += [BookPage(deck.name, found[place]) for place in matching]
    return pages


def lessons_with(store: Store, search: str) -> list[BookPage]:
    """Returns the lessons that a search for cards finds too: none, unless it asks for words."""
    if not _asks_for_words(parse(search)):
        return []
    return book(store, list(store.library.decks.values()), search)


def _asks_for_words(query: Query) -> bool:
    if isinstance(query, And | Or):
        return any(map(_asks_for_words, query.terms))
    return isinstance(query, Words)


def take_unread(store: Store, card: Card) -> list[BookPage]:
    """Returns the lessons to show before a new card, and logs them so that they show once."""
    deck = store.library.decks.get(card.deck)
    if card.lesson is None or card.due is not None or deck is None:
        return []
    with store.database.read() as transaction:
        read_above = [
            event.body.card
            for event in events.of_kind(transaction, "lessonread")
            if isinstance(event.body, LessonRead) and event.body.title == card.lesson.title
        ]
        others = cards.get_many(transaction, list(events.resolve(transaction, read_above)))
        if any((other.deck, other.lesson) == (card.deck, card.lesson) for other in others):
            return []
        placed = lessons.in_decks(transaction, [deck.number]).get(deck.number, [])
    # Lessons with no card between them are read together.
    nearest = max((position for position, _ in placed if position <= card.position), default=None)
    store.record([(_SUBJECT, LessonRead(card.lesson.title, card.id))])
    return [BookPage(card.deck, lesson) for position, lesson in placed if position == nearest]
