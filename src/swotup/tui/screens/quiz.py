"""The screen on which a mock exam is taken."""

from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.errors import UserError
from swotup.model.formatting import marks
from swotup.questions.question import InputMode
from swotup.services.quiz.quiz import Quiz
from swotup.services.review.media import has_pictures
from swotup.tui.base import Dialog, Page
from swotup.tui.dialogs import Confirm
from swotup.tui.screens.quiz_result import ResultScreen, question_strip
from swotup.tui.sounds import SoundPage
from swotup.tui.widgets.bars import KeyButton, TextRows
from swotup.tui.widgets.card_pane import CardPane
lazy from swotup.display.views.parts import layouts_in_exam

_WRITE = "Write your answer; you will mark it at the end"
_NUMBERS_LISTED = 8


def screen_for(quiz: Quiz) -> Page:
    """Returns the quiz's result screen if it is handed in, and otherwise the screen to take it."""
    return ResultScreen(quiz) if quiz.is_handed_in else QuizScreen(quiz)


class _TimeIsUp(Dialog[None]):
    """Catches the rest of what was being typed, whose letters would mark answers."""

    TITLE = "Time is up"
    KEYS = "Enter goes on"
    DEFAULT_CSS = "_TimeIsUp #dialog { padding: 1 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "back", show=False)]

    def body(self) -> ComposeResult:
        yield Static("Your answers are handed in, with what you were typing.")


class QuizScreen(SoundPage):
    HELP = """Nothing is marked until you hand in, and you can change any answer until then. In the
        row of numbers, • is answered and ? is flagged. Every answer is saved as you give it: Esc
        stops the clock, and you can resume later."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go", "Answer", False, tooltip="Save the answer and go on"),
        Binding("tab,right", "next_question(1)", "Next", tooltip="The next question"),
        Binding("shift+tab,left", "next_question(-1)", "Previous", tooltip="The one before"),
        Binding("ctrl+f,f,f8", "flag", "Flag", tooltip="Flag it for a second look"),
        Binding("o,ctrl+o", "open_sound", "Open sound", tooltip="Open it in your own player"),
        Binding("ctrl+s", "hand_in", "Hand in"),
        Binding("escape", "back", "Pause"),
    ]

    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self.quiz = quiz
        self._index = next(iter(quiz.blanks), 0)
        self._part = self._first_blank_part(self._index)
        self._pane = CardPane(self._save_picks)
        self._strip = TextRows(
            lambda width: question_strip(quiz.count, self._index, self._sign_and_style, width)
        )
        self._warned_of = quiz.typed(self._index, self._part)

    def body(self) -> ComposeResult:
        yield self._strip
        yield self._pane

    def on_mount(self) -> None:
        self.quiz.start()
        self._ask()
        self.tick()
        self.set_interval(0.5, self.tick)

    def tick(self) -> None:
        """Shows the time, saves what is being typed, and ends the exam when the time is up."""
        left = self.quiz.seconds_left
        minutes, seconds = divmod(round(self.quiz.seconds if left is None else left), 60)
        self.sub_title = f"{minutes}:{seconds:02}" + ("" if left is None else " left")
        if self._save(quietly=True) and left == 0 and not self.quiz.is_handed_in:
            self._hand_in(True)
            if self.quiz.is_handed_in:
                self.app.push_screen(_TimeIsUp())

    def action_go(self) -> None:
        """Saves the answer and moves on. An unreadable answer gets one warning first."""
        if not self._save():
            return
        reason, typed = self.quiz.unreadable(self._index, self._part), self._pane.typed
        if reason and typed != self._warned_of:
            self._warned_of = typed
            heading = plain("That cannot be read. Enter again keeps it.", "bold yellow")
            self._pane.show_remarks(Group(heading, render(reason, dark=self.dark)))
        elif not self._is_last():
            self.action_next_question(1)
        else:
            self.action_hand_in()

    def action_next_question(self, step: int) -> None:
        """Goes to the next part or question, or to the one before."""
        if self._part + step in range(len(self.quiz.parts(self._index))):
            self._go_to(self._index, self._part + step)
        else:
            index = (self._index + step) % self.quiz.count
            self._go_to(index, 0 if step > 0 else len(self.quiz.parts(index)) - 1)

    def action_flag(self) -> None:
        with self.catch_user_errors():
            flagged = not self.quiz.is_flagged(self._index)
            self.quiz.answer(self._index, self._pane.typed, part=self._part, flagged=flagged)
        self._show_position()

    def action_hand_in(self) -> None:
        if not self._save():
            return
        quiz, everything = self.quiz, range(self.quiz.count)
        warnings = {
            "Blank": quiz.blanks,
            "Unreadable": [index for index in everything if quiz.unreadable(index)],
            "Flagged": [index for index in everything if quiz.is_flagged(index)],
        }
        lines = [f"{what}: {_list_questions(found)}" for what, found in warnings.items() if found]
        text = "\n".join(lines) or "Every question has an answer."
        self.app.push_screen(Confirm("Hand in?", text, "Hand in"), self._hand_in)

    def action_back(self) -> None:
        self._pause()
        super().action_back()

    async def on_unmount(self) -> None:
        # Quitting stops the clock as Esc does.
        self._pause()

    def on_click(self, event: events.Click) -> None:
        if (index := event.style.meta.get("question")) is not None:
            self._go_to(index, self._first_blank_part(index))

    def _pause(self) -> None:
        if self.quiz.is_running:
            self._save()
            with self.catch_user_errors():
                self.quiz.pause()

    def _hand_in(self, agreed: bool | None) -> None:
        if agreed and not self.quiz.is_handed_in:
            with self.catch_user_errors():
                self.quiz.hand_in()
                while self.app.screen is not self:
                    self.app.pop_screen()
                self.app.switch_screen(ResultScreen(self.quiz))

    def _first_blank_part(self, index: int) -> int:
        places = range(len(self.quiz.parts(index)))
        return next((part for part in places if not self.quiz.typed(index, part)), 0)

    def _is_last(self) -> bool:
        is_last_part = self._part + 1 == len(self.quiz.parts(self._index))
        return is_last_part and self._index + 1 == self.quiz.count

    def _go_to(self, index: int, part: int) -> None:
        if self._save():
            if (
                self.quiz.unreadable(self._index, self._part)
                and self._pane.typed != self._warned_of
            ):
                self.show_notice(f"Your answer to question {self._index + 1} cannot be read.")
            if index != self._index:
                self.forget_sounds()
            self._index, self._part, self._warned_of = index, part, self.quiz.typed(index, part)
            self._ask()

    def _ask(self) -> None:
        whole, question = self.quiz.question(self._index), self.quiz.parts(self._index)[self._part]
        if question.input_mode is InputMode.REVEAL:
            question = replace(question, input_mode=InputMode.TEXT, instruction=_WRITE)
        button = KeyButton("enter", "Hand in" if self._is_last() else "Next")
        *earlier, typed = (self.quiz.typed(self._index, part) for part in range(self._part + 1))
        layouts = layouts_in_exam(whole, earlier, dark=self.dark) if whole.parts else ()
        self._pane.view.deck = self.quiz.paper.items[self._index].deck
        self._pane.ask(question, [button], typed, layouts)
        self.call_after_refresh(self._prepare_pictures)
        deck = self.quiz.paper.items[self._index].deck
        self.play_new_sounds(deck, [whole.stem, question.prompt, *question.options])
        self._show_position()
        self.refresh_bindings()

    def _prepare_pictures(self) -> None:
        index = self._index + 1
        if index < self.quiz.count and has_pictures((item := self.quiz.paper.items[index]).note):
            self._pane.prepare(self.quiz.question(index), item.deck)

    def _show_position(self) -> None:
        flagged = " (flagged)" if self.quiz.is_flagged(self._index) else ""
        parts = self.quiz.question(self._index).parts
        part = f", part {self._part + 1} of {len(parts)}" if parts else ""
        worth = marks(self.quiz.worth(self._index))
        self.title = f"Question {self._index + 1} of {self.quiz.count}{part} · {worth}{flagged}"
        self._strip.redraw()

    def _save_picks(self) -> None:
        if self.quiz.parts(self._index)[self._part].options:
            self._save(quietly=True)

    def _save(self, *, quietly: bool = False) -> bool:
        """Saves the answer on screen, and returns whether that succeeded."""
        if (
            self._pane.typed != self.quiz.typed(self._index, self._part)
            and not self.quiz.is_handed_in
        ):
            try:
                self.quiz.answer(self._index, self._pane.typed, part=self._part)
            except UserError as error:
                if not quietly:
                    self.show_error(error)
                return False
            self._strip.redraw()
        return True

    def _sign_and_style(self, index: int) -> tuple[str, str]:
        if self.quiz.is_flagged(index):
            return "?", "bold yellow"
        return ("•", "blue") if self.quiz.typed(index) else ("", "dim")


def _list_questions(indexes: list[int]) -> str:
    listed = ", ".join(str(index + 1) for index in indexes[:_NUMBERS_LISTED])
    rest = len(indexes) - _NUMBERS_LISTED
    noun = "question" if len(indexes) == 1 else "questions"
    return f"{noun} {listed} and {rest} more" if rest > 0 else f"{noun} {listed}"
