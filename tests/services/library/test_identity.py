import json
from pathlib import Path

import pytest

from swotup import Collection, Grade
from swotup.deckfile.identity.keys import IndexedCard, identify
from swotup.model.notes import decode_note
from swotup.model.wording import card_wording, earlier_text
from swotup.services.library.discovery import Source
from swotup.services.library.parse import expand_notes, parse_source
from tests.support.studying import assert_cache_equals_replay, by_question, flashcards, review, sit

OTHERS = "- {q: What is a tensor?, a: An array with any number of axes}\n- {q: 2 + 3, a: 5}\n"

CAPITALS = {"Niger": "Niamey", "Nigeria": "Abuja", "Peru": "Lima"}

EDITS = Path(__file__).with_name("edits.txt").read_text(encoding="utf-8").splitlines()


def card_text(pair):
    if not pair.startswith("{"):
        pair = json.dumps(dict(zip("qa", pair.split(" | "), strict=True)), ensure_ascii=False)
    return f"- {pair}\n"


def reviews(collection):
    return {question: card.state.reviews for question, card in by_question(collection).items()}


def parsed_cards(cards):
    data = "".join(map(card_text, cards.split(" ;; "))).encode()
    source = Source("d", "d.yaml", data)
    return expand_notes(source, parse_source(source)).cards


def outcome(edit):
    """Returns what becomes of a studied card, between two others, when it is edited."""
    old, new = (
        parsed_cards(f"first | 1st ;; {cards} ;; last | end") for cards in edit.split(" >> ")
    )
    known = [
        IndexedCard(c.key, c.key, c.fingerprint, "d", False, c.position, c.ordinal, c.note)
        for c in old
    ]
    ids = identify(new, known, {}, set(), {}).ids
    if ids[1] != old[1].key:
        return "new"
    before, after = (card_wording(decode_note(c.note), c.ordinal) for c in (old[1], new[1]))
    return "changed" if earlier_text(before, after) else "silent"


def test_edits_in_many_subjects_and_languages_lose_no_history_and_hide_no_card():
    allowed = {"~": {"silent"}, "=": {"silent", "changed"}, "!": {"changed", "new"}, "0": {"new"}}
    misjudged = []
    for line in EDITS:
        label, _, edit = line.removeprefix("?").partition(" ")
        if label != "#" and outcome(edit) not in allowed[label]:
            misjudged.append(line)
    assert misjudged == [line for line in EDITS if line.startswith("?")]


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ("Defnie recall | TP / (TP + FN)", "Define recall | TP / (TP + FN)", True),
        ("Capital of Peru? | Lima", "Capital of Chile? | Santiago", False),
    ],
)
def test_a_reworded_card_keeps_its_history_and_another_gets_none(
    collection, write_deck, before, after, kept
):
    write_deck("d", card_text(before) + OTHERS)
    old = review(collection, collection.cards()[0].id, 1, 1, 1, 1, 3)
    write_deck("d", OTHERS + card_text(after))
    *_, new = cards = collection.cards()
    assert len(cards) == 3
    assert (new.state.reviews, new.due) == ((5, old.due) if kept else (0, None))


def test_histories_follow_reordering_renaming_and_moving(collection, write_deck):
    lines = flashcards(4).splitlines(keepends=True)
    path = write_deck("d", "".join(lines))
    for times, card in enumerate(collection.cards(), 1):
        review(collection, card.id, *[Grade.AGAIN] * times)
    expected = {f"question {n}": n + 1 for n in range(4)}
    write_deck("d", "".join(lines[::-1]))
    assert reviews(collection) == expected
    path.rename(path.with_name("e.yml"))
    assert reviews(collection) == expected
    path.with_name("e.yml").write_text("".join(lines[:2]))
    write_deck("sub/f", "".join(lines[2:]))
    assert reviews(collection) == expected
    assert_cache_equals_replay(collection)


@pytest.mark.parametrize("paste_first", [True, False])
def test_a_move_saved_in_two_steps_keeps_the_history(collection, write_deck, paste_first):
    moved = card_text("Capital of Peru? | Lima")
    write_deck("a", moved + OTHERS)
    write_deck("b", flashcards(1))
    review(collection, collection.cards()[0].id, 3)
    steps = [("b", flashcards(1) + moved), ("a", OTHERS)]
    for name, text in steps if paste_first else steps[::-1]:
        write_deck(name, text)
        collection.library.refresh()
    card = by_question(collection)["Capital of Peru?"]
    assert (card.deck, card.state.reviews) == ("b", 1)
    assert len(collection.cards()) == 4


def test_a_deleted_card_that_is_put_back_has_its_history(home, clock, write_deck):
    write_deck("d", flashcards(2))
    with Collection(home, clock) as collection:
        sit(collection)
    write_deck("d", flashcards(1))
    with Collection(home, clock) as collection:
        assert reviews(collection) == {"question 0": 1}
    write_deck("d", flashcards(2))
    with Collection(home, clock) as collection:
        assert reviews(collection) == {"question 0": 1, "question 1": 1}


def test_an_id_wins_over_any_change_and_can_be_added_later(collection, write_deck):
    write_deck("d", "- {q: Capital of Peru?, a: Lima}")
    sit(collection)
    write_deck("d", "- {q: Capital of Peru?, a: Lima, id: x}")
    assert reviews(collection) == {"Capital of Peru?": 1}
    write_deck("d", "- {q: Something else, a: entirely, id: x}")
    assert reviews(collection) == {"Something else": 1}


def test_an_id_keeps_the_history_of_a_cloze_that_changes_its_kind(collection, write_deck):
    write_deck("d", "- {cloze: 'A square has {{c1::four}} sides.', id: x}")
    sit(collection)
    write_deck("d", "- {q: Its area?, expression: a^2, id: x}")
    assert reviews(collection) == {"Its area?": 1}


def test_the_same_card_or_id_in_two_decks_is_two_cards(collection, write_deck):
    for name in "ab":
        write_deck(name, f"- {{q: beta, a: a coefficient}}\n- {{q: {name}, a: {name}, id: one}}")
    sit(collection, "a")
    assert [card.state.reviews for card in collection.cards()] == [1, 1, 0, 0]


def test_swapping_two_answers_back_and_forth_keeps_both_histories(collection, write_deck):
    right = card_text("Define recall | TP / (TP + FN)") + card_text(
        "Define precision | TP / (TP + FP)"
    )
    wrong = card_text("Define recall | TP / (TP + FP)") + card_text(
        "Define precision | TP / (TP + FN)"
    )
    write_deck("d", wrong)
    review(collection, collection.cards()[0].id, 3)
    for text in (right, wrong, right):
        write_deck("d", text)
        assert reviews(collection) == {"Define recall": 1, "Define precision": 0}


def test_each_side_of_a_reversed_or_cloze_note_keeps_its_own_history(collection, write_deck):
    deck = """
        - {q: el pero, a: the dog, reverse: true}
        - cloze: F1 blnds {{c1::precision}} and {{c2::recall}}.
        """
    write_deck("d", deck)
    for times, card in enumerate(collection.cards(), 1):
        review(collection, card.id, *[Grade.AGAIN] * times)
    write_deck("d", deck.replace("pero", "perro").replace("blnds", "blends"))
    assert [card.state.reviews for card in collection.cards()] == [1, 2, 3, 4]


def test_a_syntax_error_keeps_the_last_good_cards(collection, write_deck):
    write_deck("d", flashcards(3))
    sit(collection)
    write_deck("d", flashcards(3).replace("answer 1}", "answer 1"))
    assert reviews(collection) == {f"question {n}": 1 for n in range(3)}
    assert collection.decks()[0].problems
    write_deck("d", flashcards(3))
    assert reviews(collection) == {f"question {n}": 1 for n in range(3)}
    assert not collection.decks()[0].problems


def test_a_deck_that_was_away_can_return_under_another_name_with_a_typo_mended(
    collection, write_deck
):
    path = write_deck("d", card_text("Defnie recall | TP / (TP + FN)") + OTHERS)
    sit(collection)
    path.unlink()
    assert reviews(collection) == {}
    write_deck("e", card_text("Define recall | TP / (TP + FN)") + OTHERS)
    assert list(reviews(collection).values()) == [1, 1, 1]


def test_a_word_replaced_all_through_a_deck_keeps_every_history(collection, write_deck):
    deck = "".join(card_text(f"Lecture {n}: net of {n} nodes | {n * n} weights") for n in range(80))
    write_deck("d", deck)
    sit(collection, new_limit=80)
    before = collection.find()
    for old, new in (("net", "network"), ("weights", "parameters"), ("nodes", "units")):
        write_deck("d", deck := deck.replace(old, new))
        assert [card.id for card in collection.cards()] == before


def test_a_save_caught_half_way_moves_no_history(collection, write_deck):
    deck = "".join(f"- q: Capital of {q}?\n  a: {a}\n" for q, a in CAPITALS.items())
    write_deck("d", deck)
    sit(collection)
    before = collection.cards()
    for end in range(0, len(deck), 7):
        write_deck("d", deck[:end])
        collection.library.refresh()
        write_deck("d", deck)
        assert collection.cards() == before


@pytest.mark.parametrize(("pasted", "kept"), [("das Gift | poison", 1), ("Gift | a present", 0)])
def test_a_card_can_be_mended_between_cutting_and_pasting(collection, write_deck, pasted, kept):
    write_deck("german", card_text("Gift | poison") + OTHERS)
    sit(collection)
    write_deck("german", OTHERS)
    collection.library.refresh()
    write_deck("words", card_text(pasted))
    assert collection.cards()[-1].state.reviews == kept
