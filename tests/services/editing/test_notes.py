import pytest
from msgspec.structs import replace

from swotup import Grade
from swotup.errors import UserError
from swotup.model.notes import Cloze, Flashcard
from swotup.services.editing import notes
from swotup.services.library import discovery

COSTS = """\
# Economics
cards:
    -   question: cost?   # first
        answer: what you pay
        source: page 3

    # between
    -   question: marginal cost?
        answer: what you pay for one more
"""


@pytest.fixture
def costs(write_deck, collection):
    path = write_deck("costs", COSTS)
    study_all(collection)
    return path


def study_all(collection):
    session = collection.drill([card.id for card in collection.cards()])
    while session.next():
        session.reveal()
        session.grade(Grade.GOOD)


def listing(collection):
    return [(c.deck, c.question, c.answer, c.state.reviews) for c in collection.cards()]


def ids(collection):
    return [card.id for card in collection.cards()]


def test_an_edit_is_stored_literally_and_changes_nothing_else(collection, costs):
    card = collection.cards()[0]
    notes.edit(collection, card, replace(card.note, answer=r"$$5 \1"))
    assert costs.read_text() == COSTS.replace("what you pay\n", "$$5 \\1\n")
    assert collection.card(card.id).answer == r"$$5 \1"


def test_history_stays_however_much_the_card_changes(collection, costs):
    card = collection.cards()[0]
    notes.edit(collection, card, Cloze(text="Lima is in {{c1::Peru}}"))
    edited = collection.card(card.id)
    assert (edited.answer, edited.state) == ("Peru", card.state)
    assert len(collection.cards()) == 2


def test_renumbered_gaps_keep_their_own_histories(collection, write_deck):
    write_deck("gaps", "- cloze: A {{c1::one}} and {{c2::two}}")
    one, two = collection.cards()
    notes.edit(collection, one, Cloze(text="So {{c1::new}}, {{c2::one}} or {{c3::two}}"))
    assert [collection.card(card.id).answer for card in (one, two)] == ["one", "two"]


def test_changes_on_disk_and_in_the_editor_are_both_kept(collection, write_deck):
    path = write_deck("d", "- question: What is the mean?\n  answer: The sum over the count\n")
    [card] = collection.cards()
    path.write_text(f"- new: card\n{path.read_text()}  hint: theirs\n")
    notes.edit(collection, card, replace(card.note, answer="mine"))
    assert path.read_text() == (
        "- new: card\n- question: What is the mean?\n  answer: mine\n  hint: theirs\n"
    )


@pytest.mark.parametrize("theirs", [COSTS.replace("you pay\n", "you paid\n"), "other: card\n"])
def test_a_clash_with_a_change_on_disk_overwrites_nothing(collection, costs, theirs):
    card = collection.cards()[0]
    costs.write_text(theirs)
    with pytest.raises(notes.Conflict):
        notes.edit(collection, card, replace(card.note, answer="mine"))
    assert costs.read_text() == theirs


def test_a_deck_with_a_syntax_error_is_not_written_to(collection, costs):
    costs.write_text(COSTS + "    - a: b: c\n")
    with pytest.raises(UserError, match="line 10"):
        notes.add(collection, "costs", Flashcard(question="q", answer="a"))


def test_an_edited_bundled_card_keeps_its_progress_through_an_upgrade(collection, home):
    bundled = discovery.BUNDLED / "ml" / "one.yaml"
    bundled.parent.mkdir(parents=True)
    bundled.write_text(COSTS)
    study_all(collection)
    card = collection.cards()[0]
    notes.edit(collection, card, replace(card.note, answer="mine"))
    assert bundled.read_text() == COSTS
    bundled.write_text(COSTS.replace("Economics", "Second edition"))
    assert listing(collection)[0] == ("ml/one", "cost?", "mine", 1)
    assert (home / "decks" / "ml" / "one.yaml").exists()


def test_a_delete_is_undone_byte_for_byte_with_its_history(collection, costs):
    before = listing(collection)
    change = notes.delete(collection, ids(collection)[:1])
    assert (change.cards, listing(collection)) == (1, before[1:])
    notes.undo(collection, change)
    assert (costs.read_text(), listing(collection)) == (COSTS, before)


def test_a_delete_is_undone_after_the_file_has_changed(collection, costs):
    first, second = listing(collection)
    change = notes.delete(collection, ids(collection)[:1])
    costs.write_text(costs.read_text().replace("Economics", "Money"))
    notes.undo(collection, change)
    assert listing(collection) == [second, first]
    assert "# Money" in costs.read_text()


def test_deleting_one_of_two_equal_cards_leaves_the_other_its_own_history(collection, write_deck):
    write_deck("twins", "- {q: x, a: y}\n- {q: x, a: y}\n")
    first, second = ids(collection)
    notes.delete(collection, [first])
    assert ids(collection) == [second]


def test_a_moved_card_takes_its_history_comments_and_tags_along(collection, costs, home):
    costs.write_text(f"tags: money\n{COSTS}")
    before = listing(collection)
    change = notes.move(collection, ids(collection)[:1], "new/place")
    moved = home / "decks" / "new" / "place.yaml"
    assert listing(collection) == [before[1], ("new/place", *before[0][1:])]
    assert all(kept in moved.read_text() for kept in ("# first", "source: page 3", "money"))
    notes.undo(collection, change)
    assert (listing(collection), moved.exists()) == (before, False)


def test_a_move_that_would_repeat_an_id_changes_neither_deck(collection, write_deck):
    paths = [write_deck(name, f"- {{q: {name}, a: b, id: x}}\n") for name in "ab"]
    before = [path.read_text() for path in paths]
    with pytest.raises(UserError, match="share the id"):
        notes.move(collection, ids(collection)[:1], "b")
    assert [path.read_text() for path in paths] == before


def test_cards_of_several_decks_are_tagged_and_untagged_at_once(collection, costs, write_deck):
    write_deck("words", "uno: one\ndos: two\n")
    chosen = ids(collection)
    assert notes.tag(collection, chosen, ["exam"]).cards == 4
    assert collection.find("tag:exam") == chosen
    assert notes.untag(collection, chosen, ["EXAM"]).cards == 4
    assert (collection.find("tag:exam"), costs.read_text()) == ([], COSTS)


def test_a_tag_of_the_whole_deck_is_not_removed_from_one_card(collection, write_deck):
    write_deck("words", "tags: es\ncards:\n- uno: one\n")
    with pytest.raises(UserError, match="whole deck"):
        notes.untag(collection, ids(collection), ["es"])


@pytest.mark.parametrize("name", ["", "../up", "/root", "a//b", ".hidden", "a:b", "NUL", "x" * 300])
def test_a_name_that_is_no_safe_file_name_is_refused(collection, name):
    with pytest.raises(UserError, match="cannot name a deck"):
        notes.new_deck(collection, name)
