import gzip
import json
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swotup import Collection, Grade
from swotup.deckfile.identity import keys, matching
from swotup.model.events import Review
from swotup.model.notes import Flashcard
from swotup.services.editing import notes
from swotup.services.exams.exams import upcoming
from swotup.services.library import discovery
from swotup.services.review.changed import keep_schedules
from tests.support.clock import FixedClock
from tests.support.studying import assert_cache_equals_replay, flashcards, review, sit

WRONG, RIGHT = (f"- {{q: Capital of Australia?, a: {city}}}\n" for city in ("Sydney", "Canberra"))
HOLA = "- {q: hola, a: hello}\n"


def learn(collection, *decks):
    """Studies for two days and waits one more, after which nothing is due for five."""
    for _ in range(2):
        sit(collection, *decks)
        collection.clock.advance(days=1)


def marks(collection):
    return [card.changed_from for card in collection.cards()]


def reviews(collection):
    return {card.deck: card.state.reviews for card in collection.cards()}


@pytest.mark.parametrize("written_id", ["", ", id: x"])
@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        ("q: Symbol of cobalt?, a: %s", "CO", "Co"),
        ("q: The way back?, typed: [retour, %s]", "returne", "rentrée"),
        ("q: Truth?, code: %s", "true", "True"),
        ("q: Largest?, choices: [Mars, Venus], a: %s", "Mars", "Venus"),
        ("q: In order?, order: [%s]", "one, three, two", "one, two, three"),
        ("q: Germ layers?, all_of: [ectoderm, %s]", "epiderm", "endoderm"),
        ("q: Charge?, number: %s", "1", "-1"),
        ("q: Power?, number: 5, unit: %s", "mW", "MW"),
        ("q: 'Twice {{x}}?', given: {x: {from: 1, to: 9}}, formula: %s", "x + 2", "x * 2"),
        ("q: 'Weight of {{m}}?', given: {m: 2, g: %s}, formula: m * g", "8.91", "9.81"),
        ("cloze: 'Humans have {{c1::%s}} chromosomes.'", "48", "46"),
    ],
)
def test_a_corrected_answer_comes_up_today(collection, write_deck, card, before, after, written_id):
    write_deck("d", f"- {{{card % before}{written_id}}}")
    learn(collection)
    [old] = collection.cards()
    write_deck("d", f"- {{{card % after}{written_id}}}")
    session = collection.study()
    shown = session.next()
    assert shown.changed_from.question == old.question
    assert before in shown.changed_from.answer
    assert shown.card.state == old.state
    assert shown.card.due <= collection.clock.now().date()
    graded = session.grade(Grade.GOOD)
    assert (graded.changed_from, graded.state.reviews, graded.due) == (None, 3, old.due)
    assert session.next() is None


def test_trivial_edits_own_edits_and_unstudied_cards_are_not_marked(collection, write_deck):
    write_deck("d", "- {q: capital of Austrlia, a: sydney}\n")
    learn(collection)
    write_deck("d", "- {q: Capital of *Australia*?, a: Sydney.}\n" + HOLA)
    assert marks(collection) == [None, None]
    write_deck("d", WRONG + HOLA.replace("hello", "hi"))
    notes.edit(collection, collection.cards()[0], Flashcard(question="Seat?", answer="Canberra"))
    assert marks(collection) == [None, None]
    assert sit(collection) == ["hola"]


def test_an_edit_that_is_taken_back_leaves_no_trace_unless_it_was_studied(collection, write_deck):
    write_deck("d", RIGHT)
    learn(collection)
    before = collection.cards()
    write_deck("d", WRONG)
    assert marks(collection) == [("Capital of Australia?", "Canberra")]
    write_deck("d", RIGHT)
    assert collection.cards() == before
    write_deck("d", WRONG)
    sit(collection)
    write_deck("d", RIGHT)
    assert marks(collection) == [("Capital of Australia?", "Sydney")]


def test_grading_starting_afresh_and_keeping_can_be_undone(collection, write_deck):
    write_deck("d", WRONG)
    learn(collection)
    [old] = collection.cards()
    write_deck("d", RIGHT)
    marked, session = collection.cards(), collection.study()
    for act, due in ((session.grade, old.due), (session.start_afresh, None)):
        session.next()
        act()
        [card] = collection.cards()
        assert (card.changed_from, card.due) == (None, due)
        session.undo()
        assert collection.cards() == marked
    keep_schedules(collection)
    assert (sit(collection), collection.cards()[0].state) == ([], old.state)
    collection.undo()
    assert collection.cards() == marked


def test_a_changed_card_is_not_held_back_by_siblings_a_recent_pass_or_an_exam(
    collection, write_deck, clock
):
    deck = "- cloze: '{{c1::Paris}} lies on the {{c2::%s}}.'"
    write_deck("d", deck % "Loire")
    for card in collection.cards():
        review(collection, card.id, Grade.GOOD)
    write_deck("d", deck % "Seine")
    assert len(sit(collection)) == 2
    collection.set_exam(date(2027, 6, 1))
    write_deck("d", deck % "Rhine")
    assert len(sit(collection)) == 2
    assert sit(collection) == []


def test_a_pass_in_the_last_four_hours_holds_back_a_retyped_card_but_no_corrected_one(
    collection, write_deck, clock
):
    write_deck("d", WRONG + HOLA)
    collection.library.refresh()
    write_deck("d", WRONG + HOLA.replace("hola", "Hola"))
    clock.advance(hours=(3 - clock.now().hour) % 24)
    assert len(sit(collection)) == 2
    clock.advance(hours=2)
    write_deck("d", RIGHT + HOLA.replace("hola", "Hola"))
    assert sit(collection) == ["Capital of Australia?"]


def test_a_history_without_wordings_is_marked_by_its_first_edit(collection, write_deck):
    write_deck("d", WRONG)
    collection.record([(collection.cards()[0].id, Review(Grade.GOOD))])
    assert marks(collection) == [None]
    write_deck("d", RIGHT)
    assert marks(collection) == [("Capital of Australia?", "Sydney")]


def test_an_upgrade_corrects_a_bundled_card_and_moves_it_to_another_deck(collection):
    discovery.BUNDLED.mkdir()
    first, second = discovery.BUNDLED / "a.yaml", discovery.BUNDLED / "b.yaml"
    first.write_text("- {id: recall, q: Define recall, a: TP / (TP + FP)}\n" + HOLA)
    second.write_text(RIGHT)
    learn(collection)
    first.write_text(HOLA)
    second.write_text(RIGHT + "- {id: recall, q: What is recall?, a: TP / (TP + FN)}\n")
    assert marks(collection) == [None, None, ("Define recall", "TP / (TP + FP)")]


@settings(max_examples=8)
@given(
    st.lists(st.sampled_from(["edit a", "edit b", "sync a", "sync b", "study a"]), max_size=8),
    st.sampled_from(["", "id: x, "]),
)
def test_an_edit_is_studied_once_whenever_two_computers_see_it(tmp_path_factory, steps, written_id):
    folder, clock = tmp_path_factory.mktemp("computers"), FixedClock()
    with Collection(folder / "a", clock) as a, Collection(folder / "b", clock) as b:

        def write(computer, deck):
            (computer.home.decks / "d.yaml").write_text(deck.replace("{", "{" + written_id))
            computer.library.refresh()

        for computer in (a, b):
            write(computer, WRONG)
        learn(a)
        asked = []
        for step in (
            *steps,
            "edit a",
            "study a",
            "sync a",
            "sync b",
            "study b",
            "edit b",
            "study b",
        ):
            clock.advance(minutes=1)
            action, name = step.split()
            computer = a if name == "a" else b
            if action == "edit":
                write(computer, RIGHT)
            elif action == "sync":
                computer.sync(folder / "shared")
            else:
                asked += sit(computer)
        for computer in (b, a):
            computer.sync(folder / "shared")
            assert marks(computer) == [None]
        assert len(asked) == 1


def test_a_computer_that_never_had_the_earlier_wording_shows_it(collection, write_deck, tmp_path):
    write_deck("d", WRONG.replace("{", "{id: x, "))
    learn(collection)
    collection.sync(tmp_path / "shared")
    with Collection(tmp_path / "new", collection.clock) as new:
        (new.home.decks / "d.yaml").write_text(RIGHT.replace("{", "{id: x, "))
        new.sync(tmp_path / "shared")
        assert marks(new) == [("Capital of Australia?", "Sydney")]


def test_sync_files_of_format_1_are_read_and_new_ones_are_format_2(
    collection, write_deck, tmp_path
):
    write_deck("d", HOLA)
    body = {"kind": "review", "grade": 3}
    event = {"id": 1, "at_ms": 1, "day": 739_000, "subject": collection.cards()[0].id, "body": body}
    folder = tmp_path / "swotup-progress"
    folder.mkdir()
    (folder / "old.gz").write_bytes(
        gzip.compress(b'{"swotup_events":1}\n' + json.dumps(event).encode())
    )
    assert collection.sync(tmp_path).received == 1
    sit(collection)
    collection.sync()
    [new] = folder.glob("*.jsonl.gz")
    assert gzip.decompress(new.read_bytes()).startswith(b'{"swotup_events":2}\n')


@pytest.mark.parametrize("with_ids", [False, True])
@pytest.mark.parametrize("leave", [lambda path: path.write_text(""), lambda path: path.unlink()])
@pytest.mark.parametrize(("before", "meanwhile"), [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_each_card_has_its_own_history_when_its_deck_returns(
    collection, write_deck, with_ids, leave, before, meanwhile
):
    texts = {name: HOLA.replace("{", f"{{id: {name}, ") if with_ids else HOLA for name in "ab"}
    path, _ = (write_deck(name, text) for name, text in texts.items())
    review(collection, collection.cards()[0].id, 1, 1, 3)
    collection.clock.advance(minutes=1)
    review(collection, collection.cards()[1].id, *[3] * before)
    original = collection.cards()[0]
    for times in (1, 2):
        leave(path)
        review(collection, collection.cards()[0].id, *[1] * meanwhile)
        write_deck("a", texts["a"])
        assert reviews(collection) == {"a": 3, "b": before + times * meanwhile}
        assert collection.cards()[0] == original
        assert_cache_equals_replay(collection)


def test_a_card_taken_for_an_edit_gives_the_history_back(collection, write_deck):
    present, future = "- {q: je parle, a: I speak}\n", "- {q: je parlerai, a: I will speak}\n"
    write_deck("d", present)
    learn(collection)
    write_deck("d", future)
    assert sit(collection) == ["je parlerai"]
    write_deck("d", future + present)
    assert [card.state.reviews for card in collection.cards()] == [1, 2]
    assert marks(collection) == [None, None]
    write_deck("d", future)
    assert reviews(collection) == {"d": 3}


def test_computers_with_different_decks_do_not_argue(collection, write_deck, tmp_path):
    path = write_deck("a", HOLA)
    write_deck("b", HOLA)
    sit(collection, "a")
    with Collection(tmp_path / "other", collection.clock) as other:
        for name in "ab":
            (other.home.decks / f"{name}.yaml").write_text(HOLA)
        other.library.refresh()
        path.unlink()
        collection.library.refresh()
        sent = [each.sync(tmp_path / "shared").sent for each in (collection, other) * 2]
        assert sent[1:] == [0, 0, 0]
        assert (reviews(collection), reviews(other)) == ({"b": 1}, {"a": 1, "b": 0})


@pytest.mark.parametrize("stays", [False, True])
def test_an_exam_goes_back_with_its_deck(collection, write_deck, stays):
    path = write_deck("bio/d", flashcards(2))
    if stays:
        write_deck("other", HOLA)
    collection.set_exam(date(2027, 2, 1), "bio")
    path.unlink()
    other = write_deck("other", flashcards(2) + HOLA)
    collection.library.refresh()
    assert upcoming(collection)[0].scope == ("other",)
    write_deck("other", HOLA) if stays else other.unlink()
    write_deck("bio/d", flashcards(2))
    collection.library.refresh()
    assert [exam.scope for exam in upcoming(collection)] == [("bio",)]


@pytest.mark.parametrize(
    ("before", "after"),
    [("same, a: same", "same, a: other"), ("Term {}, a: yes", "Word {} here, a: yes")],
)
def test_the_work_of_matching_follows_the_number_of_cards(
    collection, write_deck, monkeypatch, before, after
):
    work = []
    score, spare_keys = matching._score, keys._spare_keys
    monkeypatch.setattr(matching, "_score", lambda *pair: work.append(1) or score(*pair))
    monkeypatch.setattr(keys, "_spare_keys", lambda k: (work.append(1) or s for s in spare_keys(k)))
    totals = []
    for size in (50, 500):
        work.clear()
        for card in (before, after):
            write_deck(f"d{size}", "".join(f"- {{q: {card.format(n)}}}\n" for n in range(size)))
            collection.library.refresh()
        notes.delete(collection, collection.find(f"deck:d{size}")[:1])
        totals.append(len(work))
    assert 0 < totals[1] < 12 * totals[0]


def test_a_long_cloze_is_stored_once_and_an_edit_marks_only_the_cards_near_it(
    collection, write_deck
):
    text = " ".join(f"{'filler ' * 50}{{{{c{n}::gap{n}}}}}" for n in range(1, 101))
    write_deck("d", f"- cloze: {text}")
    for card in collection.cards()[:3]:
        review(collection, card.id, Grade.GOOD)
    write_deck("d", f"- cloze: {text.replace('::gap2}', '::right}')}")
    assert [mark and mark.answer for mark in marks(collection)[:3]] == [None, "gap2", None]
    assert len(collection.find("gap77")) == 100
    with closing(sqlite3.connect(collection.database.path)) as database:
        [(pages,)], [(size,)] = (database.execute(f"PRAGMA page_{p}") for p in ("count", "size"))
        assert database.execute("SELECT count(*) FROM notes").fetchall() == [(1,)]
    assert pages * size < 15 * len(text)
    collection.back_up()


LIKE_CARDS = [WRONG, RIGHT, HOLA, "- {q: hola, a: hi}\n", "- {q: Capital of Austria?, a: Vienna}\n"]
branch = st.dictionaries(st.sampled_from("abc"), st.lists(st.sampled_from(LIKE_CARDS), max_size=3))


@settings(max_examples=12)
@given(branch, st.lists(branch, min_size=1, max_size=3))
def test_any_branches_and_back_leave_every_card_as_it_was(tmp_path_factory, main, others):
    with Collection(tmp_path_factory.mktemp("home"), FixedClock()) as collection:

        def check_out(decks):
            collection.clock.advance(minutes=1)
            for path in collection.home.decks.glob("*.yaml"):
                path.unlink()
            for name, cards in decks.items():
                (collection.home.decks / f"{name}.yaml").write_text("".join(cards))
            return collection.cards()

        def progress(cards):
            # Equal cards of one deck cannot be told apart, so their order is left out.
            return Counter((card.deck, card.note, card.state, card.change) for card in cards)

        for times, card in enumerate(check_out(main)):
            collection.clock.advance(minutes=1)
            review(collection, card.id, *[Grade.AGAIN] * (times % 4))
        before = progress(collection.cards())
        for decks in others:
            check_out(decks)
        assert progress(check_out(main)) == before
