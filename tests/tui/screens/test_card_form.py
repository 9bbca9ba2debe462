import pytest

from swotup import Grade
from swotup.deckfile.read import read_note
from swotup.model.notes import Choice, Cloze, Typed
from swotup.tui.screens.card_form.fields import FormKind, form_values
from swotup.tui.screens.card_form.form import CardForm
from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, settle, showing


async def write(pilot, *texts):
    """Replaces what each box holds, with Tab between them."""
    for number, text in enumerate(texts):
        if number:
            await pilot.press("tab")
        pilot.app.focused.clear()
        pilot.app.focused.insert(text)
    await pilot.pause()


async def test_a_newcomer_adds_one_card_after_another(collection):
    async with showing(collection, CardForm) as pilot:
        await write(pilot, "ratio: the # of $x^2$?", "'\\beta'\n- [/]")
        assert "x²" in screen_text(pilot)
        await pilot.press("ctrl+s", "q", "ctrl+s")
        await settle(pilot)
        assert "1 card added to my-cards" in screen_text(pilot)
        await pilot.press("a", "ctrl+s")
    assert [(card.question, card.answer) for card in collection.cards()] == [
        ("ratio: the # of $x^2$?", "'\\beta'\n- [/]"),
        ("q", "a"),
    ]


async def test_gaps_and_choices_have_their_own_boxes(collection):
    async with showing(collection, lambda: CardForm(deck="geo")) as pilot:
        await pilot.press("ctrl+t", "ctrl+t")
        await write(pilot, "Lima is in Peru")
        await pilot.press("ctrl+shift+left", "ctrl+g", "ctrl+s", "ctrl+t", "ctrl+t", "ctrl+t")
        await write(pilot, "Which?", "a, b", "c\nd")
        await pilot.press("ctrl+s")
    assert [card.note for card in collection.cards()] == [
        Cloze(text="Lima is in {{c1::Peru}}"),
        Choice(question="Which?", choices=("a, b", "c", "d"), answers=("a, b",)),
    ]


async def test_a_formula_card_with_a_unit_is_written_and_edited_in_boxes(collection):
    async with showing(collection, lambda: CardForm(deck="physics")) as pilot:
        pilot.app.screen.query_one("#kind").value = FormKind.FORMULA
        await pilot.pause()
        values = "m = 2 to 9 step 0.5\nk = 2 or 5\ng = 9.81\nw = m * g\nm > k"
        await write(pilot, "Weight of m kg?", values, "w", "N, required", "3 s.f.", "m: Use g.")
        assert "with a unit" in screen_text(pilot)
        await pilot.press("ctrl+s")
        await settle(pilot)
        assert not collection.cards(), "the question shows none of the drawn numbers"
        pilot.app.screen.query_one("#question").text = "Weight of {{m}} kg?"
        await pilot.press("ctrl+s")
    [card] = collection.cards()
    assert card.note == read_note(
        "question: Weight of {{m}} kg?\n"
        "given: {m: {from: 2, to: 9, step: 0.5}, k: {one_of: [2, 5]}, g: 9.81}\n"
        "steps: {w: m * g}\nrequire: m > k\nformula: w\nmistakes: {formula: m, say: Use g.}\n"
        "unit: N\nunit_required: true\nsig_figs: 3"
    )
    assert form_values(card.note).values == values


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ("number: 5\nunit: mW\ntolerance: 2%\nsame_unit: true", FormKind.NUMBER),
        ("formula: 2 * g\nsteps: {g: 9.81}", FormKind.FORMULA),
        ("formula: sum(x)\ngiven: {x: {from: 1, to: 9, size: 3}}", FormKind.YAML),
    ],
)
def test_a_calculation_opens_in_boxes_unless_they_would_lose_something(keys, kind):
    assert form_values(read_note(f"question: Q\n{keys}")).kind == kind


async def test_e_fixes_the_card_being_studied_and_returns_to_it(collection, write_deck):
    write_deck("d", "- question: Defnie recall\n  answer: old\n")
    [card] = collection.cards()
    session = collection.drill([card.id])
    session.next()
    session.reveal()
    session.grade(Grade.GOOD)
    async with showing(collection, lambda: StudyScreen(collection.drill([card.id]))) as pilot:
        await pilot.press("e")
        await write(pilot, "Capital of Peru?", "Lima")
        await pilot.press("ctrl+s")
        await settle(pilot)
        assert isinstance(pilot.app.screen, StudyScreen)
        assert "Capital of Peru?" in screen_text(pilot)
    assert [(card.answer, card.state.reviews) for card in collection.cards()] == [("Lima", 1)]


async def test_what_has_no_box_is_kept(collection, write_deck):
    write_deck("d", "- {q: Penalty, typed: L1, reject: L2, id: p}")
    async with showing(collection, lambda: CardForm(collection.cards()[0])) as pilot:
        await pilot.press("?", "ctrl+s")
    note = Typed(question="Penalty?", accepted=("L1",), reject=("L2",), id="p")
    assert collection.cards()[0].note == note


async def test_other_kinds_are_edited_as_yaml_and_a_mistake_is_not_saved(collection, write_deck):
    path = write_deck("d", "- question: Rows?\n  code: len(df)\n")
    async with showing(collection, lambda: CardForm(collection.cards()[0])) as pilot:
        assert "code: len(df)" in screen_text(pilot)
        await write(pilot, "question: Rows?\ncode: a: b")
        assert "Line 2" in screen_text(pilot)
        await pilot.press("ctrl+s")
        await write(pilot, "question: Rows?\ncode: df.shape[0]")
        await pilot.press("ctrl+s")
    assert path.read_text() == "- question: Rows?\n  code: df.shape[0]\n"


async def test_a_clash_with_the_file_keeps_both_cards(collection, write_deck):
    path = write_deck("d", "- {q: Mean, a: old, id: m}\n")
    async with showing(collection, lambda: CardForm(collection.cards()[0])) as pilot:
        path.write_text("- {q: Mean, a: theirs, id: m}\n")
        await write(pilot, "Mean", "mine")
        await pilot.press("ctrl+s")
        await settle(pilot)
        await pilot.press("y")
    assert [card.answer for card in collection.cards()] == ["theirs", "mine"]


async def test_leaving_asks_before_dropping_what_was_typed(collection):
    async with showing(collection, CardForm) as pilot:
        await pilot.press("x", "ctrl+q")
        assert "Leave without saving" in screen_text(pilot)
        await pilot.press("n")
        assert pilot.app.focused.text == "x"
        await pilot.press("escape", "y")
        assert pilot.app.return_code == 0


async def test_cards_are_typed_while_earlier_ones_wait_to_be_saved(collection):
    async with showing(collection, CardForm) as pilot:
        with collection.database.write():
            for number in "123":
                await write(pilot, f"Question {number}", number)
                await pilot.press("ctrl+s")
            await pilot.press("escape")
            assert "saving…" in screen_text(pilot)
    assert [card.answer for card in collection.cards()] == ["1", "2", "3"]


async def test_a_card_that_could_not_be_saved_comes_back(collection, write_deck):
    path = write_deck("d", "- question: a: b\n")
    async with showing(collection, lambda: CardForm(deck="d")) as pilot:
        with collection.database.write():
            await write(pilot, "First", "1")
            await pilot.press("ctrl+s")
            await write(pilot, "Second", "2")
        await settle(pilot)
        assert "Fix line 1" in screen_text(pilot)
        path.write_text("")
        for _ in range(2):
            await pilot.press("ctrl+s")
            await settle(pilot)
    assert [card.question for card in collection.cards()] == ["Second", "First"]


async def test_the_choice_to_type_the_answer_stays_for_the_next_card(collection):
    async with showing(collection, lambda: CardForm(deck="french")) as pilot:
        await write(pilot, "the dog", "le chien", "", "", "")
        await pilot.press("tab", "enter", "down", "enter")
        await pilot.pause()
        assert "Type the answer" in screen_text(pilot)
        await pilot.press("ctrl+s")
        await write(pilot, "the cat", "le chat")
        await pilot.press("ctrl+s")
    assert [card.note.type_in for card in collection.cards()] == [True, True]


async def test_one_card_of_a_typed_deck_can_stop_being_typed(collection):
    deck = collection.home.path / "decks" / "french.yaml"
    deck.parent.mkdir(exist_ok=True)
    deck.write_text("type_in: true\ncards:\n- {question: the dog, answer: le chien}\n")
    collection.library.refresh()
    [card] = collection.cards()
    async with showing(collection, lambda: CardForm(card)) as pilot:
        assert "I type the answer" in screen_text(pilot)
        pilot.app.screen.query_one("#type-in").value = False
        await pilot.press("ctrl+s")
    assert [card.note.type_in for card in collection.cards()] == [False]
