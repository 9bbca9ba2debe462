"""A sitting on screen: ask, reveal, grade, and the summary at the end."""

from pathlib import Path
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from swotup.display.plots.charts import meter
from swotup.display.safe import plain
from swotup.display.views import session as sitting
from swotup.display.views.question import GAP, hint_row, revealed, verdict_rows
from swotup.model.state import Grade
from swotup.questions.question import Outcome, Verdict
from swotup.services.review.attempt import Attempt
from swotup.services.review.media import media_files, open_media
from swotup.services.review.session import Session
from swotup.tui.base import Page
from swotup.tui.widgets.bars import Bar, Button
from swotup.tui.widgets.card_pane import CardPane
from swotup.tui.widgets.history import GRADE_COLOURS, history_table
lazy from swotup.tui.screens.card_form.form import CardForm
lazy from swotup.tui.widgets.dialogs import Notice


class StudyScreen(Page):
    HELP = """Answer, or just think of the answer, then grade yourself. Again: you forgot, and the
        card comes back in this sitting. Hard, Good, Easy: you knew it, and the gap grows. Enter on
        an empty line gives up. Arithmetic such as 3/4 or -0.5*log2(0.5) is worked out for you."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "go", "Go on", False, tooltip="Show the answer, or take the grade"),
        *(
            Binding(str(grade.value), f"grade({grade.value})", grade.name.title(), show=False)
            for grade in Grade
        ),
        Binding("h,tab", "hint", "Hint", tooltip="Show the hint; Hard is then suggested"),
        Binding("o,ctrl+o", "open_media", "Open picture", tooltip="Open the picture or sound"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last grade"),
        Binding("e", "edit", "Edit", tooltip="Edit this card"),
        Binding("ctrl+e", "edit", "Edit", priority=True, tooltip="Edit this card"),
        Binding("s,ctrl+s", "suspend", "Suspend", tooltip="Put this card aside"),
        Binding("i,ctrl+r", "history", "History", tooltip="This card's reviews"),
        Binding("n", "more", "More", False, tooltip="At the end: go on past today's limit"),
        Binding("p", "practise", "Practise", False, tooltip="At the end: practise these decks"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._pane = CardPane(self._touch)
        self._progress = Bar(self._progress_row)
        self._asked: Attempt | None = None
        self._media: list[Path] = []
        self._more = ""

    def body(self) -> ComposeResult:
        yield self._progress
        yield self._pane

    def on_mount(self) -> None:
        self._next()

    def reload(self) -> None:
        self.session.reload()
        if self.session.current is not self._asked or self._asked is None:
            self._next()
        elif self._asked.revealed:
            self._show_answer(self._asked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        showing = self._asked
        if action == "undo":
            return self.session.can_undo
        if action == "more":
            return showing is None and bool(self._more)
        if action == "practise":
            return showing is None and bool(self.session.queue.decks)
        if action == "hint":
            return bool(
                showing
                and showing.current_question.hint
                and not (showing.hinted or showing.revealed)
            )
        if action == "grade":
            return bool(showing and showing.revealed)
        if action == "open_media":
            return bool(self._media)
        return showing is not None or action not in ("edit", "suspend", "history")

    def action_go(self) -> None:
        showing = self._asked
        if showing is None:
            self.action_back()
        elif showing.revealed:
            self.action_grade(showing.suggested)
        elif not self._pane.typed:
            showing.reveal()
            self._show_answer(showing)
        elif (verdict := showing.submit(self._pane.typed)).outcome is Outcome.RETRY:
            self._remark(showing, verdict)
        else:
            self._show_answer(showing)

    def action_grade(self, grade: int) -> None:
        with self.catch_user_errors():
            self.session.grade(grade)
        self._next()

    def action_hint(self) -> None:
        if self._asked:
            self._asked.hint()
            self._remark(self._asked)
            self.refresh_bindings()

    def action_undo(self) -> None:
        with self.catch_user_errors():
            self.session.undo()
        self._next()

    def action_suspend(self) -> None:
        with self.catch_user_errors():
            self.session.suspend()
            self.show_notice("Suspended. Undo brings it back, as does the browser.")
        self._next()

    def action_edit(self) -> None:

        if self._asked:
            with self.catch_user_errors():
                self.app.push_screen(CardForm(self.collection.card(self._asked.id)))

    def action_history(self) -> None:

        if self._asked:
            card = self._asked.card
            place = plain(f"{card.deck}, line {card.line}", "dim")
            self.app.push_screen(Notice("History", place, history_table(self.collection, card)))

    def action_open_media(self) -> None:
        with self.catch_user_errors():
            for path in self._media:
                open_media(path)

    def action_more(self) -> None:
        self.session.queue.extend()
        self._next()

    def action_practise(self) -> None:
        with self.catch_user_errors():
            self.session = self.collection.practice(*(d.name for d in self.session.queue.decks))
            self._next()

    def _touch(self) -> None:
        if self._asked:
            self._asked.touch()

    def _next(self) -> None:
        """Shows what the session is at. A card whose grade could not be saved stays as it is."""
        showing = self.session.next()
        if showing is None:
            self._show_ending()
        elif showing is not self._asked:
            card = showing.card
            self.title = card.deck
            self._media = media_files(self.collection, card, answered=False)
            label = "Check" if showing.options else "Show the answer"
            key = "enter" if showing.options else "space"
            self._pane.ask(showing.current_question, [Button(key, label)])
        self._asked = showing
        self.sub_title = (
            f"{self._mode(showing)}{sitting.left_to_do(self.session)}" if showing else ""
        )
        self._progress.redraw()
        self.refresh_bindings()

    def _mode(self, showing: Attempt) -> str:
        if self.session.is_practice:
            return "practice · "
        state = showing.card.state
        return "new · " if state.due_day is None else "again · " if state.relearning else ""

    def _remark(self, showing: Attempt, retry: Verdict | None = None) -> None:
        remarks: list[RenderableType] = (
            [hint_row(showing.current_question)] if showing.hinted else []
        )
        if retry:
            remarks.append(Group(*verdict_rows(retry, dark=self.dark)))
        self._pane.remark(*remarks)

    def _show_answer(self, showing: Attempt) -> None:
        parts, news = revealed(
            showing.current_question, showing.verdict, showing.typed, dark=self.dark
        )
        if self.collection.is_leech(showing.card):
            offer = "e rewords it; s suspends it."
            parts[news.start : news.start] = [sitting.leech_warning(showing.card, offer), GAP]
            news = slice(news.start, news.stop + 2)
        buttons = [
            Button(str(g.value), g.name.title(), when, GRADE_COLOURS[g], g == showing.suggested)
            for g, when in sitting.next_intervals(self.collection, self.session).items()
        ]
        self._pane.show(parts, buttons, news)
        self._media = media_files(self.collection, showing.card)
        self.refresh_bindings()

    def _show_ending(self) -> None:
        self.title, self._media = "Summary", []
        self._more = self.session.queue.more()
        buttons = [Button("enter", "Done", default=True)]
        if self._more:
            buttons.append(Button("n", self._more.capitalize()))
        if self.session.queue.decks:
            buttons.append(Button("p", "Practise"))
        self._pane.show(sitting.ending(self.collection, self.session), buttons)

    def _progress_row(self, width: int) -> list[Text]:
        passed = self.session.passed
        return [meter(passed, passed + self.session.remaining, width)]
