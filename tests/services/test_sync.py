import gzip
import shutil
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swotup import Collection, Grade, UserError
from swotup.model.events import Review
from swotup.model.notes import Flashcard
from swotup.services.editing import notes
from swotup.services.exams.exams import upcoming
from swotup.services.library import discovery
from swotup.tui.screens.home import HomeScreen
from tests.support.clock import FixedClock
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import assert_cache_equals_replay, flashcards, review, sit

WORDINGS = [
    [(q, "TP over all real positives") for q in ("Defnie recall", "Define recall", "Recall is?")],
    [("Capital of Peru?", a) for a in ("Lina", "Lima", "Lima, on the coast")],
    [(q, "the dog") for q in ("el pero", "el perro", "El perro (m.)")],
]


def open_home(folder, clock=None, deck=None):
    collection = Collection(folder, clock or FixedClock())
    (collection.home.decks / "d.yaml").write_text(deck or flashcards(3))
    return collection


@pytest.fixture
def pair(tmp_path):
    with open_home(tmp_path / "a") as first, open_home(tmp_path / "b") as second:
        yield first, second, tmp_path / "shared"


def reviews(collection):
    return [card.state.reviews for card in collection.cards()]


def files(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def test_progress_exams_and_mock_exams_travel_and_nothing_is_sent_twice(pair):
    first, second, shared = pair
    sit(first)
    first.set_exam(first.cards()[0].due, minutes_per_day=5)
    first.quiz().answer(0, "mine")
    review(second, second.cards()[0].id, Grade.AGAIN)
    assert [c.sync(shared)[:2] for c in (first, second, first, second)] == [
        (0, 6),
        (6, 1),
        (1, 0),
        (0, 0),
    ]
    assert first.cards() == second.cards()
    assert reviews(second) == [2, 1, 1]
    assert second.past_quizzes()[0].typed(0) == "mine"


def test_once_set_it_runs_at_start_and_exit(tmp_path):
    for name in "ab":
        with open_home(tmp_path / name) as collection:
            collection.sync(tmp_path / "shared")
    with open_home(tmp_path / "a") as first:
        sit(first)
    with Collection(tmp_path / "b") as second:
        assert reviews(second) == [1, 1, 1]


async def test_the_home_screen_shows_first_and_syncs_afterwards(pair):
    first, second, shared = pair
    second.sync(shared)
    sit(first)
    first.sync(shared)
    with Collection(second.home.path, second.clock, sync=False) as opened:
        assert reviews(opened) == [0, 0, 0]
        async with showing(opened, HomeScreen) as pilot:
            pilot.app.start_background_tasks().result()
            await settle(pilot)
            assert "All done for today" in screen_text(pilot)


def test_a_half_copied_file_is_read_once_it_is_whole(pair):
    first, second, shared = pair
    sit(first)
    first.sync(shared)
    [path] = files(shared)
    whole = path.read_bytes()
    for part in (b"", whole[:40], whole[:-1], whole[:40].ljust(len(whole), b"\0")):
        path.write_bytes(part)
        assert "incomplete" in second.sync(shared).skipped[0]
    path.write_bytes(whole)
    assert second.sync(shared) == (3, 0, [])


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"cut")])
def test_a_file_lost_for_good_is_written_again(pair, tmp_path, harm):
    first, second, shared = pair
    sit(first)
    first.sync(shared)
    second.sync(shared)
    harm(*files(shared))
    second.sync(shared)
    with open_home(tmp_path / "c") as third:
        third.sync(shared)
        assert reviews(third) == [1, 1, 1]


def test_a_conflicted_copy_counts_once(pair):
    first, second, shared = pair
    sit(first)
    first.sync(shared)
    [path] = files(shared)
    shutil.copy(path, path.with_stem(f"{path.stem} (conflicted copy)"))
    assert second.sync(shared) == (3, 0, [])
    path.unlink()
    assert first.sync(shared) == (0, 0, [])


def test_a_cloned_home_loses_nothing(tmp_path):
    with open_home(tmp_path / "a") as first:
        sit(first)
        first.sync(tmp_path / "shared")
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    for name, position in (("a", 0), ("b", 1)):
        with Collection(tmp_path / name, FixedClock(), sync=False) as collection:
            review(collection, collection.cards()[position].id, Grade.AGAIN)
    for name in "ab":
        with Collection(tmp_path / name) as collection:
            assert reviews(collection) == [2, 2, 1]


@pytest.mark.parametrize(
    "content",
    [
        b'{"swotup_events":99}\n',
        b'{"swotup_events":1}\n{"id":1,"at_ms":1,"day":-5,"subject":"x","body":{"kind":"reset"}}',
        100_000_001,
    ],
    ids=["newer", "impossible", "huge"],
)
def test_a_foreign_file_is_named_and_left(pair, content):
    first, _, shared = pair
    (shared / "swotup-progress").mkdir(parents=True)
    (shared / "swotup-progress" / "odd.gz").write_bytes(gzip.compress(bytes(content), 1))
    [message] = first.sync(shared).skipped
    assert "odd.gz is " in message


def test_an_unplugged_folder_does_not_stop_study(pair, cli, monkeypatch):
    first, _, shared = pair
    first.sync(shared)
    shared.rmdir()
    with pytest.raises(UserError, match="is not there"):
        first.sync()
    monkeypatch.setenv("SWOTUP_HOME", str(first.home.path))
    result = cli("study", input="\n\n")
    assert (result.exit_code, result.stderr.count("is not there")) == (0, 1)
    assert cli("sync", shared).stdout == "Received 0 events, and sent 1.\n"


def move_deck(collection, shared, name="d.yaml"):
    (shared / "decks" / name).parent.mkdir(parents=True, exist_ok=True)
    (collection.home.decks / name).replace(shared / "decks" / name)
    collection.library.refresh()
    collection.decks_to_study(shared / "decks")


def settle_all(shared, *computers):
    for computer in computers * 2:
        computer.library.refresh()
        computer.sync(shared)
    for computer in computers:
        assert computer.cards() == computers[0].cards()
        assert_cache_equals_replay(computer)
    return reviews(computers[0])


def test_decks_move_to_the_shared_folder_on_one_computer_before_the_other(pair):
    first, second, shared = pair
    sit(first)
    first.set_exam(first.cards()[0].due, "d")
    first.sync(shared)
    move_deck(first, shared)
    second.decks_to_study(shared / "decks")
    assert len(sit(second, "shared/d")) == 3
    second.clock.advance(minutes=1)
    sit(second, "d")
    (second.home.decks / "d.yaml").unlink()
    assert settle_all(shared, first, second) == [3, 3, 3]
    assert [deck.name for deck in upcoming(second)[0].decks] == ["d"]


def test_an_edited_bundled_deck_keeps_its_place_in_the_shared_folder(pair):
    first, second, shared = pair
    (discovery.BUNDLED / "ml").mkdir(parents=True)
    (discovery.BUNDLED / "ml" / "a.yaml").write_text("- {id: x, q: Bias, a: Error}")
    sit(first, "ml")
    notes.edit(first, first.cards("Bias")[0], Flashcard(id="x", question="Bias?", answer="Off"))
    move_deck(first, shared, "ml/a.yaml")
    second.decks_to_study(shared / "decks")
    assert settle_all(shared, first, second) == [0, 0, 0, 1]
    assert second.cards()[-1].question == "Bias?"


@pytest.mark.parametrize(("suspended", "total"), [(False, 2), (True, 1)])
def test_reviews_in_a_conflicted_copy_of_a_deck_go_to_the_deck(pair, suspended, total):
    first, second, shared = pair
    sit(first)
    copy = first.home.decks / "d (conflicted copy).yaml"
    copy.write_text(flashcards(3))
    first.clock.advance(days=1)
    sit(first, copy.stem)
    first.suspend([card.id for card in first.cards() if suspended and card.deck == copy.stem])
    copy.unlink()
    assert settle_all(shared, first, second) == [total] * 3
    assert not any(card.state.suspended for card in first.cards())


@pytest.mark.parametrize("wordings", [["Define recall"], ["Define recall", "Define the recall"]])
def test_progress_can_arrive_before_the_deck_that_it_is_about(tmp_path, wordings):
    shared, card = tmp_path / "shared", "- {{q: {}, a: TP over all real positives}}".format
    with (
        open_home(tmp_path / "old", deck=card("Defnie recall")) as old,
        open_home(tmp_path / "new", deck=card(wordings[0])) as new,
    ):
        for computer in (old, new):
            sit(computer)
        for computer in (new, old):
            computer.sync(shared)
            (computer.home.decks / "d.yaml").write_text(card(wordings[-1]))
            assert reviews(computer) == [1 if computer is new else 2]
            computer.sync(shared)
        assert settle_all(shared, old, new) == [2]


def test_a_card_pasted_back_before_its_reviews_arrive_gets_them(pair):
    first, second, shared = pair
    sit(first)
    for name, text in (("d", ""), ("e", flashcards(3)), ("d", flashcards(3)), ("e", "")):
        (second.home.decks / f"{name}.yaml").write_text(text)
        if name == "e" or text:
            second.library.refresh()
    assert settle_all(shared, first, second) == [1, 1, 1]


@pytest.mark.parametrize(("old", "new"), [("d", "e"), ("bio/d", "biology/d")])
def test_an_exam_follows_a_renamed_deck(collection, write_deck, old, new):
    path = write_deck(old, flashcards(2))
    write_deck("other", flashcards(1, "other"))
    collection.set_exam(date(2027, 2, 1), old.partition("/")[0])
    path.unlink()
    write_deck(new, flashcards(2))
    collection.library.refresh()
    [exam] = upcoming(collection)
    assert (exam.scope, exam.day) == ((new.partition("/")[0],), date(2027, 2, 1).toordinal())


def test_other_settings_in_a_second_window_leave_no_mixed_schedule(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    collection.home.change_settings(first_interval_days=3)
    Collection(collection.home.path, clock).close()
    sit(collection)
    with Collection(collection.home.path, clock) as later:
        assert later.cards()[0].state.interval_days == 3


step = st.tuples(
    st.integers(0, 2),
    st.sampled_from(["study", "study", "undo", "reword", "fetch decks", "sync", "day"]),
    st.integers(0, 2),
    st.sampled_from(Grade),
)


@settings(max_examples=8)
@given(
    st.integers(2, 3),
    st.lists(st.integers(-3000, 3000), min_size=3, max_size=3),
    st.lists(step, min_size=8, max_size=20),
)
def test_computers_that_sync_in_any_order_end_in_one_state(count, skews_minutes, steps):
    shared_deck = [0, 0, 0]

    def fetch_decks(collection):
        lines = (WORDINGS[card][version] for card, version in enumerate(shared_deck))
        text = "".join(f"- {{q: '{q}', a: '{a}'}}\n" for q, a in lines)
        (collection.home.decks / "d.yaml").write_text(text)
        collection.library.refresh()

    with TemporaryDirectory() as folder, ExitStack() as stack:
        shared, computers, sittings, expected = Path(folder, "shared"), [], {}, [0, 0, 0]
        for number in range(count):
            computers.append(
                stack.enter_context(Collection(Path(folder, str(number)), FixedClock()))
            )
            computers[-1].clock.advance(minutes=skews_minutes[number])
            fetch_decks(computers[-1])
        for number, action, card, grade in steps:
            computer = computers[number % count]
            if action == "study":
                session = computer.drill([computer.cards()[card].id])
                session.next()
                session.grade(grade)
                sittings[computer] = (session, card)
                expected[card] += 1
            elif action == "undo" and computer in sittings:
                session, card = sittings.pop(computer)
                session.undo()
                expected[card] -= 1
            elif action == "reword":
                fetch_decks(computer)
                shared_deck[card] = (shared_deck[card] + grade % 2 + 1) % 3
                fetch_decks(computer)
            elif action == "fetch decks":
                fetch_decks(computer)
            elif action == "sync":
                computer.sync(shared)
            elif action == "day":
                for each in computers:
                    each.clock.advance(days=grade)
        for computer in computers * 2:
            fetch_decks(computer)
            computer.sync(shared)
        for computer in computers:
            cards = computer.cards()
            assert cards == computers[0].cards()
            histories = [[e.body for e in computer.history(card.id)] for card in cards]
            assert [
                sum(isinstance(b, Review) for b in history) for history in histories
            ] == expected
            assert_cache_equals_replay(computer)
