"""The browser: finds cards, changes them, and starts practice or a mock exam on them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from swotup.model.formatting import plural
from swotup.model.query import with_ids
from swotup.services.search import tags_in_use
from swotup.tui.dialogs import Ask, BusyDialog, Confirm, ask_due_date
from swotup.tui.screens.card_list import CardList
lazy from swotup.deckfile.values import split_tags
lazy from swotup.tui.screens.card_form.form import CardForm
lazy from swotup.tui.screens.quiz_form import QuizForm
lazy from swotup.tui.screens.study import StudyScreen

_MAX_CARDS_WITHOUT_DIALOG = 200
_WITH_SIBLINGS = "The other gaps of a cloze, and the other side of a reversed card, go too."


class BrowserScreen(CardList):
    TITLE = "Browse"
    HELP = """Type to search: parts of words, "a phrase", -not, or, (brackets), * for anything,
        deck:, tag:, kind:, is:due, is:new, is:suspended, is:buried, is:leech, prop:lapses>3. Enter
        goes to the list, where the keys act on the marked cards, or else the one at the cursor.
        Practice and mock exams take the marked cards, or else all that are listed."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "edit", "Edit", tooltip="Edit this card, or the marked ones in turn"),
        Binding("p", "practise", "Practise", tooltip="Practise, with the schedule untouched"),
        Binding("t", "tag", "Tag", tooltip="Add tags"),
        Binding("T", "untag", "Untag", show=False, tooltip="Remove tags"),
        Binding("v", "move_to_deck", "Move", tooltip="Move to another deck"),
        Binding("s", "suspend", "Suspend", tooltip="Suspend, or bring back"),
        Binding("minus", "bury", "Bury", False, tooltip="Bury until tomorrow, or bring back"),
        Binding("D", "set_due", "Due date", show=False, tooltip="Set the due date"),
        Binding("r", "reset", "Reset", show=False, tooltip="Make new again"),
        Binding("d,delete", "delete", "Delete", tooltip="Delete from the deck file"),
        Binding("u,ctrl+z", "undo", "Undo", show=False, tooltip="Take back the last change"),
        Binding("m", "quiz", "Mock exam", tooltip="Sit a mock exam on these cards"),
        Binding("a", "add", "Add", tooltip="Add cards to this card's deck"),
    ]

    def action_add(self) -> None:
        card = self.table.current
        self.app.push_screen(CardForm(deck=card.deck if card else None))

    def action_edit(self) -> None:
        self._edit_in_turn(self._chosen()[::-1], set())

    def action_tag(self) -> None:
        if ids := self._chosen():
            self._ask_tags("Tag", ids, self.bulk.tag)

    def action_untag(self) -> None:
        if ids := self._chosen():
            self._ask_tags("Untag", ids, self.bulk.untag)

    def action_move_to_deck(self) -> None:
        if ids := self._chosen():
            label = "To which deck? → completes a name, and a new name makes a new deck."
            ask = Ask(_title("Move", ids), label, suggestions=self.collection.library.decks)
            move = partial(self.bulk.move, ids)
            self.app.push_screen(ask, lambda to: self._save(partial(move, to)) if to else None)

    def action_suspend(self) -> None:
        if ids := self._chosen():
            work = partial(self.bulk.toggle_suspended, ids)
            self._save(work, at_once=len(ids) <= _MAX_CARDS_WITHOUT_DIALOG)

    def action_bury(self) -> None:
        if ids := self._chosen():
            work = partial(self.bulk.toggle_buried, ids)
            self._save(work, at_once=len(ids) <= _MAX_CARDS_WITHOUT_DIALOG)

    def action_set_due(self) -> None:
        if ids := self._chosen():
            set_due = partial(self.bulk.set_due, ids)
            self.app.push_screen(
                ask_due_date(plural(len(ids), "card")),
                lambda typed: self._save(partial(set_due, typed)) if typed else None,
            )

    def action_reset(self) -> None:
        text = "A reset card is new again. Its past reviews stay in its history."
        self._confirm("Reset", text, self.bulk.reset)

    def action_delete(self) -> None:
        text = f"{_WITH_SIBLINGS} Until you leave the browser, u brings them back."
        self._confirm("Delete", text, self.bulk.delete)

    def action_undo(self) -> None:
        if self.bulk.can_undo:
            self._save(self.bulk.undo)
        else:
            self.show_notice("There is nothing to undo.")

    def action_practise(self) -> None:
        if self._chosen():
            decks, search = self._scope()
            with self.catch_user_errors():
                self.app.push_screen(StudyScreen(self.collection.practice(*decks, search=search)))

    def action_quiz(self) -> None:
        if self._chosen():
            self.app.push_screen(QuizForm(*self._scope()))

    def _chosen(self) -> list[str]:
        self.finish_search()
        return self.table.chosen

    def _scope(self) -> tuple[list[str], str]:
        """Returns the decks and the search to practise or quiz. Hidden decks must be named."""
        decks = list(self.collection.library.decks) if self.collection.settings.hidden_decks else []
        return decks, with_ids(self.table.chosen) if self.table.marked else self.listed_query

    def _edit_in_turn(self, waiting: list[str], edited: set[tuple[str, int]]) -> None:
        """Opens the form for each note once, from the end of `waiting`, until one is unsaved."""
        while waiting:
            card = self.collection.card(waiting.pop())
            if card and (card.deck, card.position) not in edited:
                edited.add((card.deck, card.position))
                go_on = partial(self._edit_in_turn, waiting, edited)
                self.app.push_screen(CardForm(card), lambda saved, go_on=go_on: saved and go_on())
                return

    def _ask_tags(
        self, verb: str, ids: Sequence[str], change: Callable[[Sequence[str], Sequence[str]], str]
    ) -> None:
        def save(typed: str | None) -> None:
            if tags := split_tags(typed or ""):
                self._save(partial(change, ids, tags))

        label = "Which tags? Put spaces or commas between them; → completes one."
        known = tags_in_use(self.collection)
        self.app.push_screen(Ask(_title(verb, ids), label, suggestions=known), save)

    def _confirm(self, verb: str, text: str, change: Callable[[Sequence[str]], str]) -> None:
        if ids := self._chosen():
            question = Confirm(f"{_title(verb, ids)}?", text, yes=verb)
            work = partial(change, ids)
            self.app.push_screen(question, lambda yes: self._save(work) if yes else None)

    def _save(self, work: Callable[[], str], *, at_once: bool = False) -> None:
        if at_once:
            with self.catch_user_errors():
                self.show_notice(work())
            self.reload()
        else:
            self.app.push_screen(BusyDialog(work))


def _title(verb: str, ids: Sequence[str]) -> str:
    return f"{verb} {plural(len(ids), 'card')}"
