"""The study screen: ask, reveal, grade, and the session's summary at the end."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from swotup.display.plots.charts import meter
from swotup.display.safe import plain
from swotup.display.views import session as session_view
from swotup.display.views.question import BLANK_LINE, answered_card, hint_row, verdict_rows
from swotup.model.formatting import when
from swotup.model.state import Grade
from swotup.questions.question import Outcome, Verdict
from swotup.services.review.attempt import Attempt
from swotup.services.review.media import media_files, open_media
from swotup.services.review.session import Session
from swotup.tui.sounds import SoundPage
from swotup.tui.widgets.bars import KeyButton, TextRows
from swotup.tui.widgets.card_pane import CardPane
from swotup.tui.widgets.card_preview import GRADE_COLOURS, history_table
lazy from swotup.display.views import parts as parts_view
lazy from swotup.display.views.lesson import lesson_pointer
lazy from swotup.services.lessons import take_unread
lazy from swotup.tui.dialogs import Notice, ask_due_date
lazy from swotup.tui.screens.card_form.form import CardForm
lazy from swotup.tui.screens.lessons import LessonScreen

_REVEAL = "Show the answer"
_PREPARE_AFTER_SECONDS = 0.03
"""Lets the card reach the terminal first: the work would hold up the thread that writes it."""


class StudyScreen(SoundPage):
    HELP = """Answer, or just think of the answer, then grade yourself. Again: you forgot, and the
        card comes back in this session. Hard, Good, Easy: you knew it, and the gap grows. Enter on
        an empty line gives up, or skips one part or step. Arithmetic such as 3/4 or -0.5*log2(0.5)
        is worked out for you."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "go", "Go on", False, tooltip="Show the answer, or take the grade"),
        *(
            Binding(str(grade.value), f"grade({grade.value})", grade.name.title(), show=False)
            for grade in Grade
        ),
        Binding("h,tab", "hint", "Hint", tooltip="Show the hint; Hard is then suggested"),
        Binding(
            "g,ctrl+g,f6",
            "steps",
            "Step by step",
            tooltip="Work through the calculation one step at a time; it counts as a hint",
        ),
        Binding("l,ctrl+l", "lesson", "Lesson", tooltip="Read this card's lesson"),
        Binding("o,ctrl+o", "open_media", "Open picture", tooltip="Open the picture or sound"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last grade"),
        Binding("e", "edit", "Edit", tooltip="Edit this card"),
        Binding("ctrl+e,f4", "edit", "Edit", priority=True, tooltip="Edit this card"),
        Binding("s,ctrl+s", "suspend", "Suspend", tooltip="Put this card aside"),
        Binding("minus,ctrl+t", "bury", "Bury", tooltip="Put this card off until tomorrow"),
        Binding("d,ctrl+b", "set_due", "Due date", False, tooltip="Choose when this card is due"),
        Binding("i,ctrl+r", "history", "History", tooltip="This card's reviews"),
        Binding("n,ctrl+n", "afresh", "Start afresh", tooltip="Make this changed card a new one"),
        Binding("n", "more", "More", False, tooltip="At the end: go on past today's limit"),
        Binding("p", "practise", "Practise", False, tooltip="At the end: practise these decks"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._pane = CardPane(self._note_activity)
        self._progress = TextRows(self._progress_row)
        self._attempt: Attempt | None = None
        self._media: list[Path] = []
        self._opened_media = 0
        self._more = ""
        self._preparing: Timer | None = None

    def body(self) -> ComposeResult:
        yield self._progress
        yield self._pane

    def on_mount(self) -> None:
        if cautions := [text for deck in self.session.queue.decks for text in deck.cautions]:
            self.show_error("\n".join(cautions))
        self._show_next()

    def reload(self) -> None:
        self.session.reload()
        if self.session.current is not self._attempt or self._attempt is None:
            self._show_next()
        elif self._attempt.revealed and not self._attempt.is_in_steps:
            self._show_answer(self._attempt)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        attempt = self._attempt
        if action == "undo":
            return self.session.can_undo
        if action == "more":
            return attempt is None and bool(self._more)
        if action == "afresh":
            return bool(attempt and attempt.changed_from)
        if action == "practise":
            return attempt is None and bool(self.session.queue.decks)
        if action == "hint":
            return bool(attempt and attempt.can_hint)
        if action == "lesson":
            return bool(attempt and attempt.lesson)
        if action == "steps":
            return bool(attempt and attempt.part_to_walk and not attempt.is_in_steps)
        if action == "grade":
            return bool(attempt and attempt.revealed and not attempt.is_in_steps)
        if action == "open_media":
            return bool(self._media)
        if action in ("edit", "suspend", "bury", "set_due", "history"):
            return attempt is not None
        return super().check_action(action, parameters)

    def action_go(self) -> None:
        """Takes Enter's next step: submits or reveals, gives the suggested grade, or leaves."""
        attempt = self._attempt
        if attempt is None:
            self.action_back()
        elif not attempt.open_sheet.left:
            self.action_grade(attempt.suggested)
        elif not self._pane.typed:
            attempt.skip()
            self._show(attempt)
        elif (verdict := attempt.submit(self._pane.typed)).outcome is Outcome.RETRY:
            self._show_remarks(attempt, verdict)
        else:
            self._show(attempt)

    def action_lesson(self) -> None:
        if attempt := self._attempt:
            # Looking the answer up is help, as a hint is.
            attempt.hinted = attempt.hinted or not attempt.revealed
            self.app.push_screen(LessonScreen.of_card(attempt.card), lambda _: attempt.resume())

    def action_steps(self) -> None:
        if self._attempt:
            with self.catch_user_errors():
                self._attempt.start_steps()
                self._show(self._attempt)

    def action_back(self) -> None:
        """Leaves the steps for their card, or else leaves the session."""
        if self._attempt and self._attempt.is_in_steps:
            self._attempt.stop_steps()
            self._show(self._attempt)
        else:
            super().action_back()

    def action_grade(self, grade: int) -> None:
        with self.catch_user_errors():
            self.session.grade(grade)
        self._show_next()

    def action_hint(self) -> None:
        if self._attempt:
            self._attempt.hint()
            self._show_remarks(self._attempt)
            self.refresh_bindings()

    def action_undo(self) -> None:
        with self.catch_user_errors():
            self.session.undo()
        self._show_next()

    def action_suspend(self) -> None:
        with self.catch_user_errors():
            self.session.suspend()
            self.show_notice("Suspended. Undo brings it back, as does the browser.")
        self._show_next()

    def action_bury(self) -> None:
        with self.catch_user_errors():
            self.session.bury()
            self.show_notice("Buried until tomorrow. Undo brings it back.")
        self._show_next()

    def action_set_due(self) -> None:
        attempt = self._attempt

        def save(typed: str | None) -> None:
            # A sync may have taken the card away while the dialog was open.
            if typed and self.session.current is attempt:
                with self.catch_user_errors():
                    day = self.session.set_due(typed).state.due_day or 0
                    self.show_notice(f"It is due {when(day, self.collection.log.today())}.")
                self._show_next()

        self.app.push_screen(ask_due_date("this card"), save)

    def action_afresh(self) -> None:
        with self.catch_user_errors():
            self.session.start_afresh()
            self.show_notice("It is a new card now. Undo gives it its schedule back.")
        self._show_next()
        self.reload()

    def action_edit(self) -> None:
        if self._attempt:
            with self.catch_user_errors():
                self.app.push_screen(CardForm(self.collection.card(self._attempt.id)))

    def action_history(self) -> None:
        if self._attempt:
            card = self._attempt.card
            place = plain(f"{card.deck}, line {card.line}", "dim")
            self.app.push_screen(Notice("History", place, history_table(self.collection, card)))

    def action_open_media(self) -> None:
        """Opens one of the card's files, and at each further press the next."""
        place, count = self._opened_media % len(self._media), len(self._media)
        self._opened_media = place + 1
        file = self._media[place]
        masks = {
            shown: picture.overlay
            for picture, shown in self._pane.view.pictures.items()
            if picture.overlay
        }

        def report(_: None) -> None:
            if place + 1 < count:
                self.show_notice(f"Opened {place + 1} of {count}. The same key opens the next.")

        self.jobs.run(partial(open_media, file, masks.get(file)), report)

    def action_more(self) -> None:
        """Extends the session past today's limit."""
        self.session.queue.extend()
        self._show_next()

    def action_practise(self) -> None:
        with self.catch_user_errors():
            self.session = self.collection.practice(*(d.name for d in self.session.queue.decks))
            self._show_next()

    def _note_activity(self) -> None:
        if self._attempt:
            self._attempt.touch()

    def _show_next(self) -> None:
        """Shows the session's next card or its summary. A card whose grade failed to save stays."""
        attempt = self.session.next()
        if attempt is not self._attempt:
            self.forget_sounds()
        if attempt is None:
            self._show_ending()
        elif attempt is not self._attempt:
            card = attempt.card
            self.title, self._opened_media = card.deck, 0
            self._media = media_files(self.collection, card, answered=False)
            self._pane.view.deck = card.deck
            self._ask(attempt)
            if self._preparing:
                self._preparing.stop()
            self._preparing = self.set_timer(_PREPARE_AFTER_SECONDS, self._prepare_ahead)
            if card.lesson:
                self._show_unread_lessons(attempt)
        self._attempt = attempt
        self.sub_title = (
            f"{self._mode(attempt)}{session_view.left_to_do(self.session)}" if attempt else ""
        )
        self._progress.redraw()
        self.refresh_bindings()

    def _show_unread_lessons(self, attempt: Attempt) -> None:
        with self.catch_user_errors():
            if pages := take_unread(self.collection, attempt.card):
                self.app.push_screen(LessonScreen(pages), lambda _: attempt.resume())

    def _prepare_ahead(self) -> None:
        """Has this answer and the next question drawn while the student reads."""
        if self._attempt:
            self._pane.prepare_answer(self._attempt.current_question)
        with self.catch_user_errors():
            for card, question in self.session.upcoming():
                self._pane.prepare(question, card.deck)

    def _mode(self, attempt: Attempt) -> str:
        if self.session.is_practice:
            return "practice · "
        if attempt.changed_from:
            return "changed · "
        state = attempt.card.state
        if state.due_day is None:
            return "new · "
        return "again · " if state.relearning else ""

    def _show(self, attempt: Attempt) -> None:
        """Shows the step or part that comes next, or else the answer."""
        if attempt.open_sheet.left:
            self._ask(attempt)
            self.refresh_bindings()
        else:
            self._show_answer(attempt)

    def _ask(self, attempt: Attempt) -> None:
        sheet, stem = attempt.open_sheet, attempt.stem
        button = KeyButton("enter", "Check") if attempt.options else KeyButton("space", _REVEAL)
        layouts = parts_view.layouts_above(stem, sheet, dark=self.dark) if stem else ()
        self._pane.ask(sheet.current, [button], layouts=layouts)
        self.play_new_sounds(attempt.card.deck, [attempt.question, *attempt.options])
        if attempt.steps and not attempt.is_in_steps:
            self._pane.show_remarks(Group(*parts_view.steps_outcome(attempt.steps, dark=self.dark)))
        elif attempt.shown_hint and not attempt.is_in_steps:
            self._show_remarks(attempt)

    def _show_remarks(self, attempt: Attempt, retry: Verdict | None = None) -> None:
        remarks: list[RenderableType] = [hint_row(attempt.shown_hint)] if attempt.shown_hint else []
        if retry:
            remarks.append(Group(*verdict_rows(retry, dark=self.dark)))
        self._pane.show_remarks(*remarks)
        self.play_new_sounds(attempt.card.deck, [attempt.shown_hint])

    def _show_answer(self, attempt: Attempt) -> None:
        question, dark = attempt.current_question, self.dark
        if question.parts:
            parts, in_view = parts_view.answered_problem(question, attempt.sheet.answers, dark=dark)
        else:
            parts, in_view = answered_card(question, attempt.verdict, attempt.typed, dark=dark)
        if attempt.steps or attempt.missed_part:
            rows = [BLANK_LINE, *parts_view.about_steps(attempt, dark=dark)]
            parts[in_view.stop : in_view.stop] = rows
            in_view = slice(in_view.start, in_view.stop + len(rows))
        was_missed = attempt.suggested is Grade.AGAIN or attempt.card.state.relearning
        if attempt.lesson and was_missed:
            parts[in_view.stop : in_view.stop] = [BLANK_LINE, lesson_pointer(attempt.lesson)]
            in_view = slice(in_view.start, in_view.stop + 2)
        if earlier := attempt.changed_from:
            offer = "Grade it to carry on; n starts it afresh."
            was = session_view.change_notice(earlier, attempt.card.question, offer, dark=dark)
            notice = [BLANK_LINE, *was]
            parts[in_view.stop : in_view.stop] = notice
            in_view = slice(in_view.start, in_view.stop + len(notice))
        if self.collection.is_leech(attempt.card):
            offer = "e rewords it; s suspends it."
            parts[in_view.start : in_view.start] = [
                session_view.leech_warning(attempt.card, offer),
                BLANK_LINE,
            ]
            in_view = slice(in_view.start, in_view.stop + 2)
        buttons = [
            KeyButton(str(g.value), g.name.title(), wait, GRADE_COLOURS[g], g == attempt.suggested)
            for g, wait in session_view.next_intervals(self.collection, self.session).items()
        ]
        self._pane.show(parts, buttons, in_view)
        shown = (*question.parts, question)
        backs = (text for q in shown for text in (q.revealed_prompt, q.answer, q.explanation))
        self.play_new_sounds(attempt.card.deck, backs)
        self._media = media_files(self.collection, attempt.card)
        self.refresh_bindings()

    def _show_ending(self) -> None:
        self.title, self._media = "Summary", []
        self._more = self.session.queue.more()
        buttons = [KeyButton("enter", "Done", default=True)]
        if self._more:
            buttons.append(KeyButton("n", self._more.capitalize()))
        if self.session.queue.decks:
            buttons.append(KeyButton("p", "Practise"))
        self._pane.show(session_view.closing_summary(self.collection, self.session), buttons)

    def _progress_row(self, width: int) -> list[Text]:
        passed = self.session.passed
        return [meter(passed, passed + self.session.remaining, width)]
