"""The home screen's keys that change decks and their due dates, with undo."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from swotup.errors import UserError
from swotup.model.formatting import plural
from swotup.services.editing.reschedule import backlog, suggested_days
from swotup.tui.base import Page
lazy from swotup.services.review.changed import keep_schedules
lazy from swotup.tui.dialogs import Ask, BusyDialog, Confirm


class DeckControls(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("R", "rename", "Rename", False, tooltip="Rename this deck or folder"),
        Binding("M", "merge", "Merge", False, tooltip="Merge this deck or folder into another"),
        Binding("D,delete", "delete", "Delete", False, tooltip="Delete this deck or folder"),
        Binding("P", "postpone", "Postpone", False, tooltip="Move due dates later, for a holiday"),
        Binding("B", "spread", "Spread backlog", False, tooltip="Spread the due cards over days"),
        Binding("u,ctrl+z", "undo", "Undo", False, tooltip="Take back the last change made here"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.changes = 0
        """How many steps that were made on this screen can be undone."""

    @property
    def chosen_name(self) -> str:
        """Returns the name of the deck or folder at the cursor, or "" for all decks."""
        raise NotImplementedError

    @property
    def _chosen(self) -> list[str]:
        """Returns the names of the decks at the cursor. An empty list stands for all."""
        raise NotImplementedError

    def backlog_offer(self) -> list[str]:
        """Returns the line that offers to spread a backlog, if there is one."""
        late = backlog(self.collection, self.collection.library.select())
        offer = f"{plural(late, 'card')} overdue. Press B to spread the backlog over some days."
        return [offer] if late else []

    def action_keep(self) -> None:
        self._change(partial(keep_schedules, self.collection))

    def action_rename(self) -> None:
        if name := self._one_name():
            label = "To which name? A / puts it in a folder. Its history and exams go with it."
            rename = partial(self.collection.rename_deck, name)
            self._ask(f"Rename {name}", label, rename, value=name)

    def action_merge(self) -> None:
        if name := self._one_name():
            label = "Into which deck or folder? → completes a name. Each card keeps its history."
            merge = partial(self.collection.merge_decks, name)
            self._ask(f"Merge {name}", label, merge, suggestions=self.collection.library.decks)

    def action_delete(self) -> None:
        if name := self._one_name():
            text = "Its history is kept, and so is a copy. The files of a linked deck stay."
            work = partial(self.collection.delete_deck, name)
            question = Confirm(f"Delete {name}?", text, yes="Delete")
            self.app.push_screen(question, lambda yes: self._change(work) if yes else None)

    def action_postpone(self) -> None:
        decks = self._chosen
        self._ask(
            f"Postpone {self.chosen_name or 'all decks'}",
            "By how many days? Every due date moves later by as many.",
            lambda typed: self.collection.postpone(_days(typed), *decks),
        )

    def action_spread(self) -> None:
        decks = self._chosen
        late = backlog(self.collection, self.collection.library.select(decks))
        self._ask(
            f"Spread the backlog of {self.chosen_name or 'all decks'}",
            "Over how many days? The cards most at risk come first, and new cards wait.",
            lambda typed: self.collection.spread(_days(typed), *decks),
            value=str(suggested_days(late)),
        )

    def action_undo(self) -> None:
        def undo() -> str:
            said = self.collection.undo()
            self.changes -= 1
            return said

        self.app.push_screen(BusyDialog(undo))

    def _one_name(self) -> str:
        if not self.chosen_name:
            self.show_notice("Move to a deck or a folder first.")
        return self.chosen_name

    def _ask(
        self,
        title: str,
        label: str,
        change: Callable[[str], str],
        *,
        suggestions: Iterable[str] = (),
        value: str = "",
    ) -> None:
        self.app.push_screen(
            Ask(title, label, suggestions, value),
            lambda typed: self._change(partial(change, typed)) if typed else None,
        )

    def _change(self, work: Callable[[], str]) -> None:
        def save() -> str:
            said = work()
            self.changes += 1
            return f"{said} Press u to undo."

        self.app.push_screen(BusyDialog(save))


def _days(typed: str) -> int:
    number = typed.lower().removesuffix("s").removesuffix("day").strip()
    if not number.isdecimal() or len(number) > 9:
        raise UserError(f'"{typed[:80]}" is not a number of days. Type one like 7.')
    return int(number)
