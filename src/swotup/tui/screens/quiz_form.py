"""Setting up a mock exam, or reopening one."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList

from swotup.display.safe import plain
from swotup.display.views.quiz import list_line
from swotup.errors import UserError
from swotup.services.quiz.quiz import Quiz
from swotup.tui.base import Page
from swotup.tui.screens.quiz import screen_for
from swotup.tui.widgets.forms import DeckPicker, SubmitButton, TitledInput

_LONGEST_SHOWN_SEARCH = 200


class QuizForm(Page):
    TITLE = "Mock exam"
    HELP = """Questions are spread over the ticked decks, with fresh numbers. The same decks, number
        of questions and seed give the same paper, so that friends can sit it too."""
    DEFAULT_CSS = """
    QuizForm {
        align-horizontal: center;
        & > Horizontal, & > OptionList { max-width: 104; }
        & > Horizontal { height: 1fr; min-height: 12; max-height: 22; }
        DeckPicker { width: 1fr; height: 100%; max-height: 100%; }
        Horizontal > Vertical { width: 30; }
        #past { height: auto; max-height: 7; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "start", "Start", False, priority=True, tooltip="Start, or open the past exam"
        ),
        Binding("tab", "app.focus_next", "Next field"),
    ]

    def __init__(self, decks: Sequence[str] = (), search: str = "") -> None:
        super().__init__()
        self._decks, self._search = decks, search
        self._past: list[Quiz] = []
        self._list = OptionList(id="past")
        self._list.border_title = "Past exams"
        self._button = SubmitButton("Enter: Start", "start")

    def body(self) -> ComposeResult:
        # A search from the browser may reach into hidden decks.
        decks = self._decks or (list(self.collection.library.decks) if self._search else ())
        with Horizontal():
            yield DeckPicker(self.collection, decks)
            with Vertical():
                yield TitledInput("Questions", "20", "20", id="count")
                yield TitledInput("Minutes", "no limit", id="minutes")
                if len(self._search) > _LONGEST_SHOWN_SEARCH:
                    yield TitledInput("Search", "the cards that you chose", id="search")
                else:
                    yield TitledInput("Search", "all cards", self._search, id="search")
                    self._search = ""
                yield TitledInput("Seed", "a new paper", id="seed")
        yield self._list
        yield self._button

    def on_mount(self) -> None:
        self.reload()

    def reload(self) -> None:
        self._past = self.collection.past_quizzes()[::-1]
        self._list.set_options(plain(list_line(quiz)) for quiz in self._past)
        self._list.display = bool(self._past)
        if self._past:
            self._list.highlighted = 0
        resumes = self._past and not self._past[0].is_finished
        self.set_focus(self._list if resumes else self.query_one(DeckPicker))

    def on_descendant_focus(self) -> None:
        self._label_button()

    def on_option_list_option_highlighted(self) -> None:
        self._label_button()

    def on_option_list_option_selected(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        with self.catch_user_errors():
            self.app.push_screen(screen_for(self._highlighted_quiz() or self._new_quiz()))

    def _highlighted_quiz(self) -> Quiz | None:
        return self._past[self._list.highlighted or 0] if self.focused is self._list else None

    def _label_button(self) -> None:
        if quiz := self._highlighted_quiz():
            verb = "Reopen" if quiz.is_finished else "Resume"
            self._button.label = f"Enter: {verb} this exam (Tab for a new one)"
        else:
            self._button.label = "Enter: Start"

    def _new_quiz(self) -> Quiz:
        values = {field.id: field.value.strip() for field in self.query(Input)}
        decks = self.query_one(DeckPicker).ticked_decks()
        try:
            count = int(values["count"] or 20)
            minutes = float(values["minutes"].replace(",", ".") or 0)
        except ValueError:
            raise UserError("Questions and Minutes take a number each, such as 20.") from None
        search = values["search"] or self._search
        return self.collection.quiz(
            *decks, search=search, count=count, minutes=minutes, seed=values["seed"]
        )
