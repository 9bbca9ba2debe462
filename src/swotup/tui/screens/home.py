"""The home screen: what today holds, deck by deck, and the way to everything else."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical

from swotup.display.safe import plain
from swotup.model import formatting
from swotup.services.exams.exams import countdowns, todays_plans
from swotup.services.review.changed import count_changed
from swotup.services.review.counts import DueCounts
from swotup.services.review.limits import stray_limits
from swotup.tui.screens.deck_controls import DeckControls
from swotup.tui.widgets.bars import TextRows, key_row
from swotup.tui.widgets.deck_tree import DeckTree, deck_rows, heading
lazy from swotup.display.views.lesson import NO_LESSONS
lazy from swotup.model.query import in_deck
lazy from swotup.services.lessons import book
lazy from swotup.tui.dialogs import Notice
lazy from swotup.tui.external_editor import edit_deck
lazy from swotup.tui.screens.browser import BrowserScreen
lazy from swotup.tui.screens.card_form.form import CardForm
lazy from swotup.tui.screens.exam import ExamForm, ReadinessScreen
lazy from swotup.tui.screens.import_ import ExportDialog, ImportScreen
lazy from swotup.tui.screens.lessons import BookScreen
lazy from swotup.tui.screens.quiz_form import QuizForm
lazy from swotup.tui.screens.settings import SettingsScreen
lazy from swotup.tui.screens.solver import SolverScreen
lazy from swotup.tui.screens.stats import StatsScreen
lazy from swotup.tui.screens.study import StudyScreen

_HINTS = {
    "a": "a add cards",
    "s": "s stats",
    "b": "b browse",
    "i": "i import",
    "comma": ", settings",
    "p": "p practise",
    "c": "c calculate",
}


class HomeScreen(DeckControls):
    HELP = """Each day, press Enter and answer what comes: cards return just before you would forget
        them. The arrows choose a deck or a folder, and the keys below act on it."""
    DEFAULT_CSS = """
    HomeScreen {
        & > Center { height: 1fr; }
        & > Center > Vertical { max-width: 104; }
        #detail { height: 2; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "study", "Study", tooltip="Study today's cards"),
        Binding("l", "read", "Lessons", tooltip="Read the lessons, and their formula sheet"),
        Binding("m", "quiz", "Mock exam", tooltip="Sit a mock exam, or reopen one"),
        Binding("x", "exam", "Exam date", tooltip="Set an exam date"),
        Binding("s", "stats", "Stats", tooltip="Statistics, and what to study next"),
        Binding("b,slash", "browse", "Browse", tooltip="Browse and search the cards"),
        Binding("a", "add", "Add", tooltip="Add cards, or a new deck"),
        Binding("K", "keep", "Keep schedules", False, tooltip="Do not show changed cards early"),
        Binding("q,escape", "back", "Quit"),
        Binding("p", "practise", "Practise", tooltip="Practise, with the schedule untouched"),
        Binding("comma", "settings", "Settings", tooltip="Settings, and this deck's own limits"),
        Binding("r", "readiness", "Readiness", tooltip="How ready you are for the exam"),
        Binding("c", "solve", "Calculations", tooltip="Work through a calculation"),
        Binding("i", "import", "Import", tooltip="Import from Anki, a table or Markdown"),
        Binding("E", "export", "Export", tooltip="Export, to share or for Anki"),
        Binding("e", "edit", "Edit file", tooltip="Open the deck in your editor"),
        Binding("h", "hide", "Hide", tooltip="Hide this deck or folder, or bring it back"),
        Binding("H", "list_hidden", "Hidden decks", tooltip="List the hidden decks too"),
        Binding("exclamation_mark", "problems", "Problems", tooltip="Problems in the deck files"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._today = TextRows(lambda _: self._today_rows())
        self._detail = TextRows(self._detail_rows, "detail")
        self._tree = DeckTree(self._redraw_summary)
        self._due: DueCounts | None = None
        self._exams: Sequence[str] = ()
        self._warnings: Sequence[str] = ()
        self._lists_hidden = False
        self._changed = 0

    def body(self) -> ComposeResult:
        with Center(), Vertical():
            yield self._today
            yield TextRows(lambda width: [heading(width - 1)])
            yield self._tree
            yield self._detail

    def on_mount(self) -> None:
        self.reload()

    def reload(self) -> None:
        library = self.collection.library
        self._due = due = DueCounts(self.collection, wait=False)
        day, streak = date.fromordinal(due.today), due.streak_days()
        today = f"{day:%a} {day.day} {day:%b}"
        self.sub_title = f"{today} · {streak}-day streak" if streak else today
        self._warnings = stray_limits(self.collection)[:3]
        if library.missing:
            self._warnings.append(f"Missing (! for more): {', '.join(library.missing)}")
        self._changed = count_changed(self.collection)
        if self._changed:
            changed = formatting.plural(self._changed, "changed card")
            self._warnings.append(f"{changed} to see today. Press K to keep the schedule instead.")
        self._warnings += self.backlog_offer()
        self._show_exams(countdowns(self.collection))
        rows = deck_rows(library.decks.values(), library.is_hidden)
        self._tree.fill([r for r in rows if self._lists_hidden or not r.hidden], due.listed)

        def plan() -> list[str]:
            due.load_plans()
            return todays_plans(self.collection)

        if self._exams:
            self.jobs.run(plan, self._show_exams)

    @property
    def chosen_name(self) -> str:
        return self._tree.current.name

    @property
    def _chosen(self) -> list[str]:
        """Returns the names of the decks at the cursor. An empty list stands for all."""
        row = self._tree.current
        return [deck.name for deck in row.decks] if row.name else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool({"keep": self._changed, "undo": self.changes}.get(action, True))

    def action_study(self) -> None:
        listed = self._due and self._due.listed(self._tree.current.decks)
        has_part = bool(listed and (listed.due or listed.new))
        start = partial(self.collection.study, *self._chosen, as_listed=has_part)
        if self._exams:
            # Planning the day can take a moment.
            self.jobs.run(start, lambda session: self.app.push_screen(StudyScreen(session)))
        else:
            with self.catch_user_errors():
                self.app.push_screen(StudyScreen(start()))

    def action_practise(self) -> None:
        with self.catch_user_errors():
            self.app.push_screen(StudyScreen(self.collection.practice(*self._chosen)))

    def action_read(self) -> None:
        if pages := book(self.collection, self._tree.current.decks):
            self.app.push_screen(BookScreen(pages))
        else:
            self.show_notice(NO_LESSONS)

    def action_quiz(self) -> None:
        self.app.push_screen(QuizForm(self._chosen))

    def action_exam(self) -> None:
        self.app.push_screen(ExamForm(self._chosen))

    def action_readiness(self) -> None:
        self.app.push_screen(ReadinessScreen())

    def action_stats(self) -> None:
        self.app.push_screen(StatsScreen(self._chosen))

    def action_browse(self) -> None:
        name = self._tree.current.name
        self.app.push_screen(BrowserScreen(f"{in_deck(name)} " if name else ""))

    def action_add(self) -> None:
        row = self._tree.current
        self.app.push_screen(CardForm(deck=None if row.is_folder else row.name))

    def action_import(self) -> None:
        self.app.push_screen(ImportScreen())

    def action_export(self) -> None:
        if name := self._tree.current.name:
            self.app.push_screen(ExportDialog(name))
        else:
            self.show_notice("Move to a deck or a folder first.")

    def action_settings(self) -> None:
        self.app.push_screen(SettingsScreen(self._tree.current.name))

    def action_solve(self) -> None:
        self.app.push_screen(SolverScreen())

    def action_edit(self) -> None:
        if self._tree.current.is_folder:
            self.show_notice("Move to one deck first.")
        else:
            edit_deck(self, self._tree.current.name)

    def action_hide(self) -> None:
        row = self._tree.current
        if not row.name:
            self.show_notice("Move to a deck or a folder first.")
            return
        with self.catch_user_errors():
            self.collection.library.set_hidden(row.name, not row.hidden)
            self.reload()

    def action_list_hidden(self) -> None:
        self._lists_hidden = not self._lists_hidden
        self.reload()

    def action_problems(self) -> None:
        library = self.collection.library
        missing = map(library.describe_missing, library.missing)
        problems = [plain(problem) for problem in (*missing, *self._problems())]
        self.app.push_screen(Notice("Problems", *(problems or [plain("The decks have none.")])))

    def _problems(self) -> list[str]:
        decks = self._tree.current.decks
        return [problem.describe(deck.name) for deck in decks for problem in deck.problems]

    def _show_exams(self, lines: Sequence[str]) -> None:
        self._exams = lines
        self._today.styles.height = 3 + len(lines) + len(self._warnings)
        self._today.redraw()
        self._tree.redraw()

    def _redraw_summary(self) -> None:
        self._today.redraw()
        self._detail.redraw()

    def _today_rows(self) -> list[Text]:
        row, due = self._tree.current, self._due
        if due is None:
            return []
        counts = due.listed(row.decks)
        if counts.due or counts.new:
            share = f"{counts.new:,} of them new" if counts.due else "all new"
            today = Text.assemble(
                (f"Today: {formatting.plural(counts.due + counts.new, 'card')}", "bold"),
                f", {share}. Press " if counts.new else " to review. Press ",
                ("Enter", "bold blue"),
                " to study.",
            )
        elif not counts.cards:
            today = Text("No cards here yet. Press a to add some, or i to import them.")
        elif row.name and (extra := (alone := due.counts(row.decks)).due + alone.new):
            today = Text.assemble(
                "None of today's cards are here. Press ",
                ("Enter", "bold blue"),
                f" to study {formatting.plural(extra, 'card')} anyway.",
            )
        else:
            today = Text.assemble(("All done for today. ", "bold green"), due.outlook(row.decks))
        today.apply_meta({"key": "enter"})
        exams = (plain(line, "magenta") for line in self._exams)
        lines = (today, *exams, *(plain(line, "yellow") for line in self._warnings))
        return [Text(), *(Text("   ") + line for line in lines)]

    def _hint(self, width: int) -> str:
        """Returns the keys that a newcomer needs, without those that the footer shows."""
        footer = key_row(self, self.size.width)[0]
        shown = {
            span.style.meta.get("key") for span in footer.spans if isinstance(span.style, Style)
        }
        line = "↑↓ choose a deck"
        for key, hint in _HINTS.items():
            if key not in shown and len(longer := f"{line} · {hint}") <= width - 4:
                line = longer
        return line

    def _detail_rows(self, width: int) -> list[Text]:
        row, library = self._tree.current, self.collection.library
        if problems := self._problems():
            summary = f"{formatting.plural(len(problems), 'problem')}. Press ! for the list."
            lines = [plain(summary, "bold yellow"), plain(problems[0], "yellow")]
        elif not row.is_folder:
            lines = [plain(row.name, "bold"), plain(row.decks[0].description, "dim")]
        else:
            hidden = sum(map(library.is_hidden, library.decks))
            also = f"{formatting.plural(hidden, 'deck')} hidden: H lists them." if hidden else ""
            lines = [Text(also, "dim"), Text(self._hint(width), "dim")]
        for line in lines:
            line.plain = line.plain.replace("\n", " ")
            line.pad_left(3)
            line.truncate(width - 1, overflow="ellipsis")
        return lines
