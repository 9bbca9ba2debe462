from msgspec.structs import replace

from swotup import Grade
from swotup.deckfile.read import read_text
from swotup.model.notes import Flashcard
from swotup.services.editing import notes
from tests.support.studying import review

CARDS = """cards:
  - question: dog
    answer: chien
  - question: cat
    typed: chat
    lenient: false
"""


def read(text):
    deck = read_text(text)
    assert deck.problems == []
    return [entry.note for entry in deck.entries]


def test_a_cards_own_value_wins():
    dog, cat = read(f"type_in: true\nlenient: true\ncase: true\n{CARDS}")
    assert (dog.type_in, dog.lenient, cat.lenient, cat.case) == (True, True, False, True)


def test_a_word_that_is_also_a_key_stays_a_card():
    assert read("case: der Fall\nlenient: mild")[0] == Flashcard(question="case", answer="der Fall")
    assert read("- lenient: mild") == [Flashcard(question="lenient", answer="mild")]
    assert read("type_in: true\ncase: Fall") == [
        Flashcard(question="case", answer="Fall", type_in=True)
    ]


def test_an_edit_writes_only_what_differs_from_the_deck(write_deck, collection):
    text = f"type_in: true\nlenient: true\n{CARDS}"
    path = write_deck("fr", text)
    collection.library.refresh()
    dog = collection.cards()[0]
    notes.edit(collection, dog, replace(dog.note, answer="le chien"))
    assert path.read_text() == text.replace("chien", "le chien")
    dog = collection.cards()[0]
    notes.edit(collection, dog, replace(dog.note, type_in=False))
    assert path.read_text() == text.replace("chien", "le chien\n    type_in: false")


def test_a_moved_card_is_marked_as_before(write_deck, collection):
    write_deck("fr", f"type_in: true\nlenient: true\n{CARDS}")
    target = write_deck("other", "lenient: true\ncards:\n")
    collection.library.refresh()
    before = collection.cards()
    notes.move(collection, [card.id for card in before], "other")
    assert [card.note for card in collection.cards()] == [card.note for card in before]
    assert target.read_text().count("lenient: true") == 1


def test_turning_typing_on_keeps_each_history(write_deck, collection):
    write_deck("fr", CARDS)
    collection.library.refresh()
    review(collection, collection.cards()[0].id, Grade.GOOD)
    before = [(card.id, card.state) for card in collection.cards()]
    write_deck("fr", f"type_in: true\n{CARDS}")
    collection.library.refresh()
    assert [(card.id, card.state) for card in collection.cards()] == before
    assert collection.cards()[0].note.type_in
