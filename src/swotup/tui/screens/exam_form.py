"""Setting an exam: its date, its decks and the minutes a day."""

from collections.abc import Sequence
from datetime import date
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from swotup.display.safe import plain
from swotup.errors import UserError
from swotup.model import dates, formatting
from swotup.model.exam import DEFAULT_MINUTES, Exam
from swotup.services.exams import exams
from swotup.tui.base import Page
from swotup.tui.widgets.bars import Bar, Button, button_rows
from swotup.tui.widgets.deck_picker import DeckPicker
lazy from swotup.tui.screens.readiness import ReadinessScreen


class ExamForm(Page):
    TITLE = "Exam date"
    HELP = """Until the exam, each day's study of the ticked decks spends your minutes where they
        add most to recall on that day. Afterwards the ordinary schedule carries on. Other decks
        may have an exam of their own."""
    DEFAULT_CSS = """
    ExamForm {
        align-horizontal: center;
        & > Horizontal, #save { max-width: 104; }
        & > Horizontal { height: 1fr; min-height: 12; max-height: 22; }
        DeckPicker { width: 1fr; height: 100%; max-height: 100%; }
        Horizontal > Vertical { width: 36; }
        Static { padding: 0 2; }
        #reading { height: 4; color: $text-success; }
        #reading.doubt { color: $text-warning; }
        #save { height: 3; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "Set the exam", priority=True),
        Binding("tab", "app.focus_next", "Next field"),
    ]

    def __init__(self, decks: Sequence[str] = (), changing: Exam | None = None) -> None:
        """The exam that it is `changing` gives way to the new one, whichever decks are ticked."""
        super().__init__()
        self._decks = decks
        self._changing = changing
        self._date = Input(placeholder="1 Feb, or in 10 days")
        self._date.border_title = "Date"
        self._minutes = Input(placeholder=str(DEFAULT_MINUTES))
        self._minutes.border_title = "Minutes a day"
        self._reading = Static(id="reading")

    def body(self) -> ComposeResult:
        if self._changing:
            self._decks = sorted(exams.covered(self.collection.library, self._changing.scope))
        with Horizontal():
            with Vertical():
                yield self._date
                yield self._reading
                yield self._minutes
                yield Static(self._already_set())
            yield DeckPicker(self.collection, self._decks)
        button = Button("enter", "Set the exam", default=True)
        yield Bar(lambda width: button_rows([button], width), "save")

    def on_mount(self) -> None:
        with self.catch_user_errors():
            if exam := self._changing or next(
                iter(exams.on_exactly(self.collection, self._decks)), None
            ):
                self._date.value = dates.spell(date.fromordinal(exam.day)).partition(" ")[2]
                self._minutes.value = f"{exam.minutes_per_day:g}"
        self._date.focus()
        self._date.select_all()

    def on_input_changed(self) -> None:
        self._reading.remove_class("doubt")
        try:
            day = self._day()
        except dates.NotADate:
            reading = Text()
        except UserError as error:
            reading = plain(str(error))
            self._reading.add_class("doubt")
        else:
            days = formatting.plural(day.toordinal() - self.collection.log.today(), "day")
            reading = Text(f"{dates.spell(day)}: {days} to go")
        self._reading.update(reading)

    def action_save(self) -> None:

        with self.catch_user_errors():
            decks = self.query_one(DeckPicker).chosen
            if not decks:
                raise UserError("Tick at least one deck, with Space.")
            exam = exams.set_exam(self.collection, self._day(), decks, self._typed_minutes())
            if self._changing and self._changing.scope != exam.scope:
                exams.clear(self.collection, [self._changing])
            self.app.switch_screen(ReadinessScreen(exam))

    def _day(self) -> date:
        return dates.read_date(self._date.value, date.fromordinal(self.collection.log.today()))

    def _typed_minutes(self) -> float | None:
        typed = self._minutes.value.strip().replace(",", ".")
        try:
            return float(typed) if typed else None
        except ValueError:
            raise UserError("Minutes a day takes a number, such as 20.") from None

    def _already_set(self) -> Text:
        lines = [
            plain(f"{exam.name}: {dates.spell(date.fromordinal(exam.day))}", "dim")
            for exam in exams.upcoming(self.collection)
        ]
        return Text("\n").join([Text("\nAlready set", "bold"), *lines] if lines else [])
