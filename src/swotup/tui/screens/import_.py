"""Importing a file, after a look at what it would bring, and exporting decks."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widgets import ProgressBar, Static

from swotup.display.safe import clean, plain
from swotup.display.views.report import BULLET, note_preview, report_lines
from swotup.errors import UserError
from swotup.exchange.formats import SUFFIXES
from swotup.exchange.result import Report, TableOptions
from swotup.model.notes import AnyNote
from swotup.model.sides import all_sides, title
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file
from swotup.tui.base import Dialog, Page
from swotup.tui.dialogs import Notice
from swotup.tui.widgets.forms import TickList, TitledInput
from swotup.tui.widgets.rich_view import RichView
lazy from swotup.tui.screens.study import StudyScreen

_MOST_LINES = 500
_FORMATS = (
    ("Anki", ".apkg or .colpkg, with your progress, pictures and sounds"),
    ("Tables", "CSV, TSV, .xlsx, .ods, and text from Anki or Quizlet"),
    ("Moodle", "GIFT, Aiken and XML"),
    ("Markdown", "Q:, A: and C: notes, in a file or a folder of them"),
    ("YAML", "a deck, or a list of questions and answers; JSON too"),
    ("Zip", "decks with their media, as swotup exports them"),
)


class ImportScreen(Page):
    TITLE = "Import"
    HELP = """Type a file's path, or drop the file on this window; the right arrow accepts a
        suggested name. The other fields can stay empty. Columns are the question's and the
        answer's, by heading or by number, as in 2,3. If letters come out wrong, name the encoding,
        as in cp1252. Enter first shows what would come in; untick cards with Space, and press
        Enter again. A newer version of a file corrects the cards that you have not edited."""
    DEFAULT_CSS = """
    ImportScreen {
        align-horizontal: center;
        & > Input, & > Horizontal, ProgressBar, & > RichView { max-width: 104; }
        ProgressBar { width: 100%; padding: 0 2; visibility: hidden; }
        ProgressBar #bar { width: 1fr; }
        Horizontal { height: 3; }
        Horizontal Input { width: 1fr; }
        RichView { height: 1fr; padding: 0 0 0 2; scrollbar-size-vertical: 1; }
        #preview { display: none; height: 1fr; }
        #preview > * { width: 1fr; height: 100%; scrollbar-size-vertical: 1; }
        #preview TickList { text-wrap: nowrap; text-overflow: ellipsis; }
        #preview RichView {
            border: round $foreground 30%;
            border-title-color: $text-muted;
            padding: 0 0 0 1;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "preview", "Preview", priority=True),
        Binding("enter", "import", "Import", priority=True),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("ctrl+s", "study", "Study them"),
        Binding("ctrl+t", "switch('type_in')", "Typed", tooltip="Make the new cards typed, or not"),
        Binding("ctrl+o", "switch('overwrite')", "Overwrite", tooltip="Drop your edits, or not"),
        Binding("pagedown", "scroll_pages(1)", "Scroll down", show=False, priority=True),
        Binding("down", "scroll_pages(1)", "Scroll down", show=False),
        Binding("pageup", "scroll_pages(-1)", "Scroll up", show=False, priority=True),
        Binding("up", "scroll_pages(-1)", "Scroll up", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._file = TitledInput("File", "~/Downloads/deck.apkg", suggester=_PathSuggester())
        self._deck = TitledInput("Into deck", "as in the file")
        self._separator = TitledInput("Separator", "automatic")
        self._columns = TitledInput("Columns", "automatic")
        self._encoding = TitledInput("Encoding", "automatic")
        self._progress = ProgressBar(show_eta=False)
        self._view = RichView()
        self._cards, self._card = TickList[int](), RichView()
        self._preview = Horizontal(self._cards, self._card, id="preview")
        self._notes: dict[int, AnyNote] = {}
        self._choices = {"type_in": False, "overwrite": False}
        self._previewed: partial[Report] | None = None
        """The import that is on show. Any change to the form withdraws it."""
        self._imported: list[str] = []

    def body(self) -> ComposeResult:
        yield self._file
        yield Horizontal(self._deck, self._separator, self._columns, self._encoding)
        yield self._progress
        yield self._view
        yield self._preview

    def on_mount(self) -> None:
        self._view.show([Text.assemble((f"{a:<10}", "bold"), (b, "dim")) for a, b in _FORMATS])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("preview", "import"):
            return (action == "import") == bool(self._previewed)
        return bool(self._imported) if action == "study" else True

    def on_input_changed(self) -> None:
        # The ticks were for the cards of the earlier preview.
        self._previewed, self._notes, self._preview.display = None, {}, False
        self.refresh_bindings()

    def on_selection_list_selection_highlighted(self) -> None:
        if self._notes and self._cards.highlighted is not None:
            note = self._notes[self._cards.get_option_at_index(self._cards.highlighted).value]
            self._card.border_title = note.kind + (", typed" if getattr(note, "type_in", 0) else "")
            self._card.show(note_preview(note, dark=self.dark))

    def action_switch(self, choice: str) -> None:
        if self.jobs.is_busy:
            return
        self._choices[choice] = not self._choices[choice]
        labels = {"type_in": "typed answers", "overwrite": "overwriting your edits"}
        self.sub_title = " · ".join(label for name, label in labels.items() if self._choices[name])
        if self._previewed:
            self.action_preview()

    def action_preview(self) -> None:
        if self.jobs.is_busy:
            return
        if not self._file.value.strip():
            self.show_notice("Type the path of the file first.")
            return
        work = self._typed_import()
        self._start(partial(work, dry_run=True), "Reading…", partial(self._show_preview, work))

    def action_import(self) -> None:
        if self._previewed and not self.jobs.is_busy:
            unticked = self._notes.keys() - self._cards.selected
            self._start(partial(self._previewed, skip=unticked), "Importing…", self._show_imported)

    def _typed_import(self) -> partial[Report]:
        """Returns the import that the form describes."""
        return partial(
            import_file,
            self.collection,
            _typed_path(self._file.value),
            self._deck.value.strip(),
            TableOptions(self._separator.value, columns=self._columns.value.strip()),
            self._report_progress,
            encoding=self._encoding.value.strip(),
            type_in=self._choices["type_in"],
            overwrite=self._choices["overwrite"],
        )

    def _start(
        self, work: Callable[[], Report], label: str, done: Callable[[Report], None]
    ) -> None:
        self._previewed, self._preview.display = None, False
        if self._cards.has_focus:
            self._file.focus()
        self._progress.update(total=1, progress=0)
        self._progress.visible = True
        self._view.show([plain(label, "dim")])
        self.jobs.run(work, done, self._show_result, saves=True)

    def action_study(self) -> None:
        with self.catch_user_errors():
            self.app.push_screen(StudyScreen(self.collection.study(*self._imported)))

    def action_scroll_pages(self, pages: int) -> None:
        self._view.scroll_pages(pages)

    def action_back(self) -> None:
        if self.jobs.is_busy:
            self.show_notice("The import is still running. Its report comes here.")
        else:
            super().action_back()

    def _report_progress(self, done: int, total: int) -> None:
        # The import's thread calls this, so the widget is changed through the message queue.
        self.call_later(self._progress.update, total=total, progress=done)

    def _show_preview(self, work: partial[Report], report: Report) -> None:
        typed = self._typed_import()
        if (typed.args, typed.keywords) == (work.args, work.keywords):
            self._previewed = work
        new_notes = report.new_notes or []
        shown = dict(new_notes[:_MOST_LINES])
        unticked = self._notes.keys() - self._cards.selected
        self._notes = shown
        self._cards.clear_options().add_options(
            (plain(_one_line_title(note)), number, number not in unticked)
            for number, note in shown.items()
        )
        is_cut = len(new_notes) > len(shown)
        self._cards.border_title = f"The first {len(shown)} new cards" if is_cut else "New cards"
        self._cards.border_subtitle = "Space unticks"
        self._preview.display = bool(shown)
        if shown:
            self._cards.highlighted = 0
            self._cards.focus()
        self._show_result(report)

    def _show_imported(self, report: Report) -> None:
        self._imported, self._notes = list(report.decks), {}
        self._show_result(report)

    def _show_result(self, result: Report | UserError) -> None:
        self._progress.visible = False
        self._view.show(
            [plain(str(result), "red")] if isinstance(result, UserError) else _report_parts(result)
        )
        self.refresh_bindings()


class ExportDialog(Dialog[None]):
    DEFAULT_CSS = "ExportDialog Static { margin: 1 0; } ExportDialog TickList { height: 3; }"
    KEYS = "Enter exports, Esc cancels"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "export", priority=True),
        Binding("tab", "app.focus_next"),
    ]

    def __init__(self, deck: str) -> None:
        super().__init__()
        self.title, self._deck = f"Export {deck}", deck
        name = f"~/{deck.rpartition('/')[2]}.zip"
        self._file = TitledInput("File", name, name, select_on_focus=False)
        self._with_progress = TickList(("Put my reviews and due dates in an .apkg", True, True))

    def body(self) -> ComposeResult:
        yield Static(
            ".zip   for swotup: the decks as they are, with their media\n"
            ".apkg  for Anki, and so for your phone\n"
            ".csv   for a spreadsheet"
        )
        yield self._file
        yield self._with_progress

    def action_export(self) -> None:
        if not self.jobs.is_busy:
            path, ticked = _typed_path(self._file.value), bool(self._with_progress.selected)
            work = partial(export_decks, self.collection, self._deck, path, with_progress=ticked)
            self.jobs.run(work, partial(self._show_report, path), saves=True)

    def action_back(self) -> None:
        if not self.jobs.is_busy:
            super().action_back()

    def _show_report(self, path: Path, report: Report) -> None:
        self.app.switch_screen(
            Notice("Export", plain(str(path.absolute())), *_report_parts(report))
        )


def _one_line_title(note: AnyNote) -> str:
    return " ".join(title(note, all_sides(note)[0].ordinal)[:200].split())


def _report_parts(report: Report) -> list[RenderableType]:
    lines = report_lines(report)
    parts = [_hanging_indent(line) for line in lines[:_MOST_LINES]]
    if unseen := len(lines) - len(parts):
        parts.append(Text(f"And {unseen:,} more, which the command line prints.", "bold"))
    return parts


def _hanging_indent(line: Text) -> RenderableType:
    if not line.plain.startswith(BULLET):
        return line
    item = Table.grid()
    item.add_row(BULLET, line[len(BULLET) :])
    return item


class _PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        try:
            entries = sorted(os.scandir(_typed_path(folder or ".")), key=lambda entry: entry.name)
        except OSError, ValueError:
            return None
        for entry in entries:
            fits = entry.name.startswith(start) and (start or entry.name[0] != ".")
            if fits and (entry.name.lower().endswith(SUFFIXES) or entry.is_dir()):
                ending = os.sep if entry.is_dir() else ""
                return clean(value + entry.name[len(start) :] + ending)
        return None


def _typed_path(typed: str) -> Path:
    """Returns the path meant. A dropped file arrives in quotes, or with its spaces escaped."""
    spellings = (typed, typed.strip().strip("'\""), typed.strip().replace("\\", ""))
    paths = [os.path.expanduser(spelled) for spelled in spellings]  # noqa: PTH111 - never raises
    return Path(next(filter(os.path.exists, paths), paths[1]))
