"""Importing a file, and reading the report."""

import os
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
from textual.widgets import ProgressBar

from swotup.display.safe import clean, plain
from swotup.display.views.report import BULLET, report_lines
from swotup.errors import UserError
from swotup.exchange.formats import SUFFIXES
from swotup.exchange.result import Report, TableOptions
from swotup.services.transfer.importer import import_file
from swotup.tui.base import Page
from swotup.tui.widgets.forms import TitledInput
from swotup.tui.widgets.rich_view import RichView
lazy from swotup.tui.screens.study import StudyScreen

_MOST_LINES = 500
_FORMATS = (
    ("Anki", ".apkg or .colpkg, with your progress, pictures and sounds"),
    ("Tables", "CSV, TSV, and the text exports of Anki and Quizlet"),
    ("Markdown", "Q:, A: and C: notes, in a file or a folder of them"),
    ("YAML", "a deck, or a plain list of questions and answers"),
)


class ImportScreen(Page):
    TITLE = "Import"
    HELP = """Type a file's path, or drop the file on this window; the right arrow accepts a
        suggested name. The other fields can stay empty. Columns are the question's and the
        answer's, by heading or by number, as in 2,3. If letters come out wrong, name the encoding,
        as in cp1252. A second import adds only what is new."""
    DEFAULT_CSS = """
    ImportScreen {
        align-horizontal: center;
        & > Input, & > Horizontal, ProgressBar, & > RichView { max-width: 104; }
        ProgressBar { width: 100%; padding: 0 2; visibility: hidden; }
        ProgressBar #bar { width: 1fr; }
        Horizontal { height: 3; }
        Horizontal Input { width: 1fr; }
        RichView { height: 1fr; padding: 0 0 0 2; scrollbar-size-vertical: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "import", "Import", priority=True),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("ctrl+s", "study", "Study them"),
        Binding("pagedown,down", "scroll_pages(1)", "Scroll down", show=False),
        Binding("pageup,up", "scroll_pages(-1)", "Scroll up", show=False),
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
        self._imported: list[str] = []

    def body(self) -> ComposeResult:
        yield self._file
        yield Horizontal(self._deck, self._separator, self._columns, self._encoding)
        yield self._progress
        yield self._view

    def on_mount(self) -> None:
        self._view.show([Text.assemble((f"{a:<10}", "bold"), (b, "dim")) for a, b in _FORMATS])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._imported) if action == "study" else True

    def action_import(self) -> None:
        if self.jobs.is_busy:
            return
        if not self._file.value.strip():
            self.show_notice("Type the path of the file first.")
            return
        path, name = _typed_path(self._file.value), self._deck.value.strip()
        options = TableOptions(self._separator.value, columns=self._columns.value.strip())
        encoding, progress = self._encoding.value.strip(), self._report_progress
        work = partial(
            import_file, self.collection, path, name, options, progress, encoding=encoding
        )
        self._progress.update(total=1, progress=0)
        self._progress.visible = True
        self._view.show([plain(f"Importing {path.name}…", "dim")])
        self.jobs.run(work, self._show_result, self._show_result, saves=True)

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

    def _show_result(self, result: Report | UserError) -> None:
        self._progress.visible = False
        if isinstance(result, UserError):
            self._view.show([plain(str(result), "red")])
            return
        lines = report_lines(result)
        parts = [_hanging_indent(line) for line in lines[:_MOST_LINES]]
        if unseen := len(lines) - len(parts):
            parts.append(Text(f"And {unseen:,} more, which `swotup import` prints.", "bold"))
        self._view.show(parts)
        self._imported = list(result.decks)
        self.refresh_bindings()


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
