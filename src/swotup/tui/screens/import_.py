"""Importing a file, and reading the report."""

import os
from pathlib import Path
from typing import ClassVar

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widgets import Input

from swotup.display.safe import clean, plain
from swotup.display.views.report import BULLET, report_lines
from swotup.errors import UserError
from swotup.exchange.formats import SUFFIXES
from swotup.exchange.result import Report, TableOptions
from swotup.services.transfer.importer import import_file
from swotup.tui.base import Page
from swotup.tui.widgets.bars import Bar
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
        answer's, by heading or by number, as in 2,3. A second import adds only what is new."""
    DEFAULT_CSS = """
    ImportScreen {
        align-horizontal: center;
        & > Input, & > Horizontal, #progress, & > RichView { max-width: 104; }
        Horizontal { height: 3; }
        Horizontal Input { width: 1fr; }
        RichView { height: 1fr; padding: 0 0 0 2; scrollbar-size-vertical: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "import", "Import", priority=True),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("ctrl+s", "study", "Study them"),
        Binding("pagedown,down", "turn(1)", "Scroll down", show=False),
        Binding("pageup,up", "turn(-1)", "Scroll up", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._file = _field("File", "~/Downloads/deck.apkg", _Paths())
        self._deck = _field("Into deck", "as in the file")
        self._separator = _field("Separator", "found by itself")
        self._columns = _field("Columns", "found by themselves")
        self._bar = Bar(self._draw_progress, "progress")
        self._share: float | None = None
        """Of the running import that is done."""
        self._sheet = RichView()
        self._imported: list[str] = []

    def body(self) -> ComposeResult:
        yield self._file
        yield Horizontal(self._deck, self._separator, self._columns)
        yield self._bar
        yield self._sheet

    def on_mount(self) -> None:
        self._sheet.show([Text.assemble((f"{a:<10}", "bold"), (b, "dim")) for a, b in _FORMATS])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._imported) if action == "study" else True

    def action_import(self) -> None:
        if self._share is not None:
            return
        if not self._file.value.strip():
            self.show_notice("Type the path of the file first.")
            return
        path, name = _path(self._file.value), self._deck.value.strip()
        layout = TableOptions(self._separator.value, columns=self._columns.value.strip())

        def work() -> Report | UserError:
            try:
                return import_file(self.collection, path, name, layout, self._advance)
            except UserError as error:
                return error

        self._set_share(0)
        self._sheet.show([plain(f"Importing {path.name}…", "dim")])
        self.background(work, self._show)

    def action_study(self) -> None:

        with self.catch_user_errors():
            self.app.push_screen(StudyScreen(self.collection.study(*self._imported)))

    def action_turn(self, pages: int) -> None:
        self._sheet.scroll_relative(y=pages * (self._sheet.size.height - 1), animate=False)

    def action_back(self) -> None:
        if self._share is not None:
            self.show_notice("The import is still running. Its report comes here.")
        else:
            super().action_back()

    def _advance(self, done: int, total: int) -> None:
        self.call_later(self._set_share, done / total)

    def _set_share(self, share: float | None) -> None:
        self._share = share
        self._bar.redraw()

    def _draw_progress(self, width: int) -> list[Text]:
        if self._share is None:
            return [Text()]
        room = max(width - 9, 0)
        filled = round(room * self._share)
        track = (("━" * filled, "blue"), ("─" * (room - filled), "bright_black"))
        return [Text.assemble("  ", *track, f" {self._share:4.0%}")]

    def _show(self, result: Report | UserError) -> None:
        self._set_share(None)
        if isinstance(result, UserError):
            self._sheet.show([plain(str(result), "red")])
            return
        lines = report_lines(result)
        parts = [_hanging(line) for line in lines[:_MOST_LINES]]
        if unseen := len(lines) - len(parts):
            parts.append(Text(f"And {unseen:,} more, which `swotup import` prints.", "bold"))
        self._sheet.show(parts)
        self._imported = list(result.decks)
        self.refresh_bindings()


def _hanging(line: Text) -> RenderableType:
    if not line.plain.startswith(BULLET):
        return line
    item = Table.grid()
    item.add_row(BULLET, line[len(BULLET) :])
    return item


class _Paths(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        try:
            entries = sorted(os.scandir(_path(folder or ".")), key=lambda entry: entry.name)
        except OSError, ValueError:
            return None
        for entry in entries:
            fits = entry.name.startswith(start) and (start or entry.name[0] != ".")
            if fits and (entry.name.lower().endswith(SUFFIXES) or entry.is_dir()):
                return clean(value + entry.name[len(start) :] + os.sep * entry.is_dir())
        return None


def _path(typed: str) -> Path:
    """A file dropped on a terminal arrives in quotes, or with its spaces escaped."""
    spellings = (typed, typed.strip().strip("'\""), typed.strip().replace("\\", ""))
    paths = [os.path.expanduser(spelled) for spelled in spellings]  # noqa: PTH111 - never raises
    return Path(next(filter(os.path.exists, paths), paths[1]))


def _field(title: str, placeholder: str, suggester: Suggester | None = None) -> Input:
    field = Input(placeholder=placeholder, suggester=suggester)
    field.border_title = title
    return field
