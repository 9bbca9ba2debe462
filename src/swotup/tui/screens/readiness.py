"""How ready the student is for each exam."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from swotup.display.views import readiness as view
from swotup.model.exam import Exam
from swotup.services.exams import exams
from swotup.services.exams.readiness import Readiness, readiness
from swotup.tui.base import Page
from swotup.tui.screens.study import StudyScreen
from swotup.tui.widgets.dialogs import Confirm
from swotup.tui.widgets.rich_view import RichView
lazy from swotup.tui.screens.exam_form import ExamForm

_WIDEST = 104
_MINUTES_STEP = 5


class ReadinessScreen(Page):
    TITLE = "Readiness"
    HELP = """Recall is estimated by a model of memory, and corrected by your recent results; it
        runs high until you have some. An unseen card counts as forgotten. A solid card has at
        least a 90% chance on the day without another review. "On plan" supposes that you study
        your minutes every day."""
    DEFAULT_CSS = f"""
    ReadinessScreen {{
        align-horizontal: center;
        RichView {{ height: 1fr; max-width: {_WIDEST}; margin: 1 0 0 3; }}
    }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "study", "Study", tooltip="Study today's plan"),
        Binding("tab,right", "turn(1)", "Next exam"),
        Binding(
            "plus,equals_sign",
            "minutes(1)",
            "Minutes",
            key_display="+ -",
            tooltip="More minutes a day",
        ),
        Binding("minus", "minutes(-1)", show=False),
        Binding("e", "change", "Change", tooltip="Change this exam's date or decks"),
        Binding("x", "add", "New exam"),
        Binding("d,delete", "clear", "Clear", tooltip="Clear this exam"),
        Binding("shift+tab,left", "turn(-1)", show=False),
        Binding("up,k", "scroll(-1)", show=False),
        Binding("down,j", "scroll(1)", show=False),
        Binding("pageup", "scroll(-15)", show=False),
        Binding("pagedown", "scroll(15)", show=False),
    ]

    def __init__(self, first: Exam | None = None) -> None:
        super().__init__()
        self._exams: list[Exam] = []
        self._exam = first
        self._report: Readiness | None = None
        self._sheet = RichView()

    def body(self) -> ComposeResult:
        yield self._sheet

    def on_mount(self) -> None:
        self.reload()

    def on_resize(self) -> None:
        self._draw()

    def reload(self) -> None:
        self._exams, shown = exams.upcoming(self.collection), self._exam
        same = [exam for exam in self._exams if shown and exam.scope == shown.scope]
        self._open(next(iter(same + self._exams), None))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return len(self._exams) > 1
        if action == "study":
            return bool(self._exam and self._exam.decks)
        return bool(self._exam) or action not in ("minutes", "change", "clear")

    def action_turn(self, step: int) -> None:
        if self._exam:
            self._open(self._exams[(self._exams.index(self._exam) + step) % len(self._exams)])

    def action_scroll(self, rows: int) -> None:
        self._sheet.scroll_relative(y=rows, animate=False)

    def action_study(self) -> None:
        if self._exam:
            names = [deck.name for deck in self._exam.decks]
            self.background(
                lambda: self.collection.study(*names),
                lambda session: self.app.push_screen(StudyScreen(session)),
            )

    def action_minutes(self, sign: int) -> None:
        if self._exam and (minutes := self._exam.minutes_per_day + sign * _MINUTES_STEP) > 0:
            with self.catch_user_errors():
                exams.set_minutes(self.collection, self._exam, minutes)
                self.reload()

    def action_change(self) -> None:
        self._open_form(self._exam)

    def action_add(self) -> None:
        self._open_form(None)

    def action_clear(self) -> None:
        def clear(agreed: bool | None) -> None:
            if agreed and exam:
                with self.catch_user_errors():
                    exams.clear(self.collection, [exam])
                    self.reload()

        if exam := self._exam:
            text = f"{exam.countdown(self.collection.log.today())}. Your progress stays."
            self.app.push_screen(Confirm("Clear this exam?", text, "Clear"), clear)

    def _open_form(self, exam: Exam | None) -> None:

        self.app.switch_screen(ExamForm(changing=exam))

    def _open(self, exam: Exam | None) -> None:
        # While only the minutes change, the old figures stay until the new ones come.
        if not (exam and self._exam and exam.scope == self._exam.scope):
            self._report = None
        self._exam, self.sub_title = exam, ""
        if exam:
            if len(self._exams) > 1:
                self.sub_title = f"Exam {self._exams.index(exam) + 1} of {len(self._exams)}"
            self.background(lambda: readiness(self.collection, exam), self._take)
        self._draw()
        self.refresh_bindings()

    def _take(self, report: Readiness) -> None:
        self._report = report
        self._draw()

    def _draw(self) -> None:
        if self._exam is None:
            self._sheet.show([Text(f"{view.NO_EXAM} Press x to set one.")])
        elif self._report is None:
            self._sheet.show([Text("Planning...", "dim")])
        else:
            self._sheet.show(view.report(self._report, min(self.size.width, _WIDEST) - 5))
