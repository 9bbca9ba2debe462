"""The two screens for exams, which lead to each other: setting one, and readiness for it."""

from collections.abc import Sequence
from datetime import date
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from swotup.display.safe import plain
from swotup.display.views import readiness as view
from swotup.errors import UserError
from swotup.model import dates, formatting
from swotup.model.exam import DEFAULT_MINUTES, Exam
from swotup.services.exams import exams
from swotup.services.exams.readiness import Readiness, readiness
from swotup.tui.base import Page
from swotup.tui.dialogs import Confirm
from swotup.tui.screens.study import StudyScreen
from swotup.tui.widgets.forms import DeckPicker, SubmitButton, TitledInput
from swotup.tui.widgets.rich_view import RichView

_WIDEST = 104
_MINUTES_STEP = 5
_CHOICE = ("Press m for more minutes: {minutes} a day.", "Press f for fewer decks.")


class ExamForm(Page):
    """Sets an exam. It replaces the exam that it is `changing`, whichever decks are ticked."""

    TITLE = "Exam date"
    HELP = """Until the exam, each day's study of the ticked decks spends your minutes where they
        add most to recall on that day. Afterwards the ordinary schedule carries on. Other decks
        may have an exam of their own."""
    DEFAULT_CSS = """
    ExamForm {
        align-horizontal: center;
        & > Horizontal { max-width: 104; }
        & > Horizontal { height: 1fr; min-height: 12; max-height: 22; }
        DeckPicker { width: 1fr; height: 100%; max-height: 100%; }
        Horizontal > Vertical { width: 36; }
        Static { padding: 0 2; }
        #date-preview { height: 4; color: $text-success; }
        #date-preview.invalid { color: $text-warning; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "Set the exam", priority=True),
        Binding("tab", "app.focus_next", "Next field"),
    ]

    def __init__(
        self, decks: Sequence[str] = (), changing: Exam | None = None, *, at_decks: bool = False
    ) -> None:
        super().__init__()
        self._at_decks = at_decks
        self._decks = decks
        self._changing = changing
        self._date = TitledInput("Date", "1 Feb, or in 10 days")
        self._minutes = TitledInput("Minutes a day", str(DEFAULT_MINUTES))
        self._date_preview = Static(id="date-preview")

    def body(self) -> ComposeResult:
        if self._changing:
            self._decks = sorted(
                exams.decks_in_scope(self.collection.library, self._changing.scope)
            )
        with Horizontal():
            with Vertical():
                yield self._date
                yield self._date_preview
                yield self._minutes
                yield Static(self._upcoming_exams())
            yield DeckPicker(self.collection, self._decks)
        yield SubmitButton("Enter: Set the exam", "save")

    def on_mount(self) -> None:
        with self.catch_user_errors():
            existing = (
                [self._changing]
                if self._changing
                else exams.on_exactly(self.collection, self._decks)
            )
            if exam := next(iter(existing), None):
                self._date.value = dates.format_date(date.fromordinal(exam.day)).partition(" ")[2]
                self._minutes.value = f"{exam.minutes_per_day:g}"
        self._date.focus()
        self._date.select_all()
        if self._at_decks:
            self.query_one(DeckPicker).focus()

    def on_input_changed(self) -> None:
        self._date_preview.remove_class("invalid")
        try:
            day = self._typed_date()
        except dates.NotADate:
            preview = Text()
        except UserError as error:
            preview = plain(str(error))
            self._date_preview.add_class("invalid")
        else:
            days = formatting.plural(day.toordinal() - self.collection.log.today(), "day")
            preview = Text(f"{dates.format_date(day)}: {days} to go")
        self._date_preview.update(preview)

    def action_save(self) -> None:
        with self.catch_user_errors():
            decks = self.query_one(DeckPicker).ticked_decks()
            exam = exams.set_exam(self.collection, self._typed_date(), decks, self._typed_minutes())
            if self._changing and self._changing.scope != exam.scope:
                exams.clear(self.collection, [self._changing])
            self.app.switch_screen(ReadinessScreen(exam))

    def _typed_date(self) -> date:
        return dates.read_date(self._date.value, date.fromordinal(self.collection.log.today()))

    def _typed_minutes(self) -> float | None:
        typed = self._minutes.value.strip().replace(",", ".")
        try:
            return float(typed) if typed else None
        except ValueError:
            raise UserError("Minutes a day takes a number, such as 20.") from None

    def _upcoming_exams(self) -> Text:
        lines = [
            plain(f"{exam.name}: {dates.format_date(date.fromordinal(exam.day))}", "dim")
            for exam in exams.upcoming(self.collection)
        ]
        return Text("\n").join([Text("\nAlready set", "bold"), *lines] if lines else [])


class ReadinessScreen(Page):
    TITLE = "Readiness"
    HELP = """Recall is estimated by a model of memory, and corrected by your recent reviews and
        mock exams. Trust the range more than the single figures. An unseen card counts as
        forgotten. A solid card has at least a 90% chance on the day without another review. "On
        plan" supposes that you study your minutes every day."""
    DEFAULT_CSS = f"""
    ReadinessScreen {{
        align-horizontal: center;
        RichView {{ height: 1fr; max-width: {_WIDEST}; margin: 1 0 0 3; }}
    }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "study", "Study", tooltip="Study today's plan"),
        Binding("tab,right", "next_exam(1)", "Next exam"),
        Binding(
            "plus,equals_sign",
            "minutes(1)",
            "Minutes",
            key_display="+ -",
            tooltip="More minutes a day",
        ),
        Binding("minus", "minutes(-1)", show=False),
        Binding("m", "enough_minutes", "More minutes", False, tooltip="Take the minutes that fit"),
        Binding("f", "fewer_decks", "Fewer decks", False, tooltip="Leave some decks out"),
        Binding("e", "change", "Change", tooltip="Change this exam's date or decks"),
        Binding("x", "add", "New exam"),
        Binding("d,delete", "clear", "Clear", tooltip="Clear this exam"),
        Binding("shift+tab,left", "next_exam(-1)", show=False),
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
        self._view = RichView()

    def body(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        self.reload()

    def on_resize(self) -> None:
        self._draw()

    def reload(self) -> None:
        self._exams, shown = exams.upcoming(self.collection), self._exam
        same = [exam for exam in self._exams if shown and exam.scope == shown.scope]
        self._show_exam(next(iter(same + self._exams), None))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_exam":
            return len(self._exams) > 1
        if action == "enough_minutes":
            return bool(self._report and self._report.plan.minutes_needed)
        if action == "study":
            return bool(self._exam and self._exam.decks)
        return bool(self._exam) or action not in ("minutes", "fewer_decks", "change", "clear")

    def action_next_exam(self, step: int) -> None:
        if self._exam:
            self._show_exam(self._exams[(self._exams.index(self._exam) + step) % len(self._exams)])

    def action_scroll(self, rows: int) -> None:
        self._view.scroll_relative(y=rows, animate=False)

    def action_study(self) -> None:
        if self._exam:
            names = [deck.name for deck in self._exam.decks]
            self.jobs.run(
                lambda: self.collection.study(*names),
                lambda session: self.app.push_screen(StudyScreen(session)),
            )

    def action_minutes(self, sign: int) -> None:
        """Raises or lowers the exam's minutes a day by one step."""
        if self._exam and (minutes := self._exam.minutes_per_day + sign * _MINUTES_STEP) > 0:
            self._set_minutes(self._exam, minutes)

    def action_enough_minutes(self) -> None:
        if self._exam and self._report:
            self._set_minutes(self._exam, self._report.plan.minutes_needed)

    def action_fewer_decks(self) -> None:
        self.app.switch_screen(ExamForm(changing=self._exam, at_decks=True))

    def action_change(self) -> None:
        self.app.switch_screen(ExamForm(changing=self._exam))

    def action_add(self) -> None:
        self.app.switch_screen(ExamForm())

    def action_clear(self) -> None:
        def clear(agreed: bool | None) -> None:
            if agreed and exam:
                with self.catch_user_errors():
                    exams.clear(self.collection, [exam])
                    self.reload()

        if exam := self._exam:
            text = f"{exam.countdown(self.collection.log.today())}. Your progress stays."
            self.app.push_screen(Confirm("Clear this exam?", text, "Clear"), clear)

    def _set_minutes(self, exam: Exam, minutes: float) -> None:
        with self.catch_user_errors():
            exams.set_minutes(self.collection, exam, minutes)
            self.reload()

    def _show_exam(self, exam: Exam | None) -> None:
        # While only the minutes change, the old figures stay until the new ones come.
        if not (exam and self._exam and exam.scope == self._exam.scope):
            self._report = None
        self._exam, self.sub_title = exam, ""
        if exam:
            if len(self._exams) > 1:
                self.sub_title = f"Exam {self._exams.index(exam) + 1} of {len(self._exams)}"
            self.jobs.run(lambda: readiness(self.collection, exam), self._show_report)
        self._draw()
        self.refresh_bindings()

    def _show_report(self, report: Readiness) -> None:
        self._report = report
        self._draw()

    def _draw(self) -> None:
        if self._exam is None:
            self._view.show([Text(f"{view.NO_EXAM} Press x to set one.")])
        elif self._report is None:
            self._view.show([Text("Planning...", "dim")])
        else:
            self._view.show(view.report(self._report, min(self.size.width, _WIDEST) - 5, _CHOICE))
