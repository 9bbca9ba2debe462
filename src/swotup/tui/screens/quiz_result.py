"""A mock exam after it is handed in: marking written answers, the score, and each question."""

from collections.abc import Callable
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from swotup.display.views import quiz as view
from swotup.model.formatting import plural
from swotup.services.lessons import BookPage
from swotup.services.quiz.quiz import Quiz
from swotup.tui.base import Page
from swotup.tui.screens.lessons import BookScreen, LessonScreen
from swotup.tui.screens.study import StudyScreen
from swotup.tui.widgets.bars import KeyButton, TextRows
from swotup.tui.widgets.card_pane import CardPane

_SUMMARY = -1


class ResultScreen(Page):
    HELP = """Go through the questions to see each worked answer. You mark written answers yourself,
        and can overrule any mark. The exam has moved no due date; drilling its misses counts as
        study."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,enter,space,tab", "next_question(1)", "Next", tooltip="The next question"),
        Binding("left,shift+tab", "next_question(-1)", "Previous", tooltip="The one before"),
        Binding("s,home", "summary", "Score"),
        Binding("y", "mark(True)", "Was right", tooltip="Count this answer as right"),
        Binding("n", "mark(False)", "Was wrong", tooltip="Count this answer as wrong"),
        Binding("l", "lessons", "Lesson", False, tooltip="This question's, or those of all misses"),
        Binding("d", "drill", "Drill", False, tooltip="Study the cards that you missed"),
    ]

    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self.quiz = quiz
        self._index = next(iter(quiz.unmarked), _SUMMARY)
        self._pane = CardPane()
        self._strip = TextRows(
            lambda width: question_strip(quiz.count, self._index, self._sign_and_style, width)
        )

    def body(self) -> ComposeResult:
        yield self._strip
        yield self._pane

    def on_mount(self) -> None:
        self.reload()

    def reload(self) -> None:
        quiz, index = self.quiz, self._index
        if quiz.unmarked:
            self.title = f"Mark question {index + 1}"
            self.sub_title = f"{len(quiz.unmarked)} to mark"
            buttons = [
                KeyButton("y", "I was right", colour="green"),
                KeyButton("n", "I was wrong", colour="red"),
            ]
        else:
            self.title = "Result" if index == _SUMMARY else f"Question {index + 1} of {quiz.count}"
            self.sub_title = "" if index == _SUMMARY else quiz.paper.items[index].deck
            onward = {_SUMMARY: "See the answers", quiz.count - 1: "Back to the score"}
            buttons = [KeyButton("enter", onward.get(index, "Next"), default=True)]
            if self._lessons:
                label = "Lessons of the misses" if index == _SUMMARY else "Its lesson"
                buttons.append(KeyButton("l", label))
            if quiz.misses:
                buttons.append(KeyButton("d", f"Drill {plural(len(quiz.misses), 'missed card')}"))
        parts = (
            view.summary(quiz)
            if index == _SUMMARY
            else view.question_review(quiz, index, dark=self.dark)
        )
        self._pane.view.deck = "" if index == _SUMMARY else quiz.paper.items[index].deck
        self._pane.show(parts, buttons)
        self._strip.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "mark":
            mark = self.quiz.marks.get(self._index)
            return bool(self.quiz.typed(self._index)) and (mark and mark.right) != parameters[0]
        if action == "lessons":
            return self.quiz.is_finished and bool(self._lessons)
        if action == "drill":
            return bool(self.quiz.misses) and self.quiz.is_finished
        if action == "summary":
            return self.quiz.is_finished and self._index != _SUMMARY
        return action != "next_question" or self.quiz.is_finished

    def action_next_question(self, step: int) -> None:
        # The summary comes before the first question and after the last.
        self._go_to((self._index + 1 + step) % (self.quiz.count + 1) - 1)

    def action_summary(self) -> None:
        self._go_to(_SUMMARY)

    def action_mark(self, right: bool) -> None:
        was_finished = self.quiz.is_finished
        with self.catch_user_errors():
            self.quiz.mark(self._index, right)
        self._go_to(self._index if was_finished else next(iter(self.quiz.unmarked), _SUMMARY))

    @property
    def _lessons(self) -> list[BookPage]:
        if self._index == _SUMMARY:
            return self.quiz.lessons_missed
        return [page] if (page := self.quiz.lesson(self._index)) else []

    def action_lessons(self) -> None:
        pages = self._lessons
        self.app.push_screen(BookScreen(pages) if len(pages) > 1 else LessonScreen(pages))

    def action_drill(self) -> None:
        self.app.push_screen(StudyScreen(self.quiz.drill()))

    def on_click(self, event: events.Click) -> None:
        if (index := event.style.meta.get("question")) is not None and self.quiz.is_finished:
            self._go_to(index)

    def _go_to(self, index: int) -> None:
        self._index = index
        self.reload()

    def _sign_and_style(self, index: int) -> tuple[str, str]:
        if index not in self.quiz.marks:
            return "?", "yellow"
        return ("✓", "green") if self.quiz.marks[index].right else ("✗", "red")


def question_strip(
    count: int, current: int, sign_and_style: Callable[[int], tuple[str, str]], width: int
) -> list[Text]:
    """Returns the row of question numbers. Each carries its index as `question`, for clicks."""
    cell = len(str(count)) + 2
    room = max(width // cell, 1)
    first = max(min(current - room // 2, count - room), 0)
    row = Text()
    for index in range(first, min(first + room, count)):
        sign, style = sign_and_style(index)
        shown = Style.parse(style) + Style(reverse=index == current, meta={"question": index})
        row.append(f"{index + 1}{sign}".center(cell), shown)
    row.align("center", width)
    return [row]
