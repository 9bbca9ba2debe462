"""The statistics, from which weak decks and cards lead straight to practice."""

from collections.abc import Sequence
from textwrap import fill
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from swotup.display.views import stats as view
from swotup.model import formatting
from swotup.model.stats import Statistics
from swotup.tui.base import Page
from swotup.tui.screens.study import StudyScreen
from swotup.tui.widgets.bars import TextRows
from swotup.tui.widgets.rich_view import RichView

_MOST_COLUMNS = 160


class StatsScreen(Page):
    TITLE = "Statistics"
    HELP = """True retention is the share of cards that you recalled when they came back, counting
        each card once a day. A card is mature once its interval reaches 21 days. "Lately" is the
        last 30 days, with mock exams. Practice moves no due date."""
    DEFAULT_CSS = """
    StatsScreen {
        align-horizontal: center;
        #tabs { height: 2; }
        #tabs, RichView { max-width: 160; }
        RichView { height: 1fr; padding-left: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,p", "practise", "Practise", tooltip="Practise what the arrow points at"),
        Binding("right,tab", "turn(1)", "Next page"),
        Binding("left,shift+tab", "turn(-1)", "Previous", tooltip="Previous page"),
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "move(-15)", show=False),
        Binding("pagedown", "move(15)", show=False),
        *(Binding(str(n + 1), f"open({n})", show=False) for n in range(len(view.SECTIONS))),
    ]

    def __init__(self, decks: Sequence[str] = ()) -> None:
        super().__init__()
        if len(decks) == 1:
            self.sub_title = decks[0]
        else:
            self.sub_title = formatting.plural(len(decks), "deck") if decks else "All decks"
        self._decks = decks
        self._stats: Statistics | None = None
        self._pages: list[view.StatPage] = []
        self._page = self._cursor = 0
        self._lines = [view.StatLine(Text("Counting...", "dim"))]
        self._rows: list[Text] = []
        self._tabs = TextRows(self._draw_tabs, "tabs")
        self._view = RichView()

    def body(self) -> ComposeResult:
        yield self._tabs
        yield self._view

    def on_mount(self) -> None:
        self.reload()

    def on_resize(self) -> None:
        self._lay_out()

    def reload(self) -> None:
        self.jobs.run(lambda: self.collection.statistics(*self._decks), self._show_stats)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return len(self._pages) > 1
        return action != "practise" or bool(self._targets)

    def action_turn(self, step: int) -> None:
        self.action_open((self._page + step) % len(self._pages))

    def action_open(self, page: int) -> None:
        if page < len(self._pages):
            self._page, self._cursor = page, 0
            self._show_page()

    def action_move(self, step: int) -> None:
        if self._targets:
            self._cursor += step
            self._show_cursor()
        else:
            self._view.scroll_relative(y=step, animate=False)

    def action_practise(self) -> None:
        line, collection = self._lines[self._targets[self._cursor]], self.collection
        with self.catch_user_errors():
            session = (
                collection.practice(line.deck)
                if line.deck
                else collection.drill(line.card_ids, practice=True)
            )
            self.app.push_screen(StudyScreen(session))

    def on_click(self, event: events.Click) -> None:
        if (index := event.style.meta.get("line")) in self._targets:
            self._cursor = self._targets.index(index)
            self._show_cursor()
            if event.chain == 2:
                self.action_practise()

    @property
    def _targets(self) -> list[int]:
        """Returns the indexes of the lines that can be practised: a deck, or some cards."""
        return [index for index, line in enumerate(self._lines) if line.deck or line.card_ids]

    def _show_stats(self, stats: Statistics) -> None:
        self._stats = stats
        self._lay_out()

    def _lay_out(self) -> None:
        if self._stats is not None:
            width = max(min(self.size.width, _MOST_COLUMNS) - 4, 20)
            if view.is_empty(self._stats):
                advice = view.StatLine(Text(fill(view.NOTHING_YET, width)))
                self._pages = [view.StatPage([], [advice])]
            else:
                # The title, the tabs and the keys take four rows.
                self._pages = view.pages(self._stats, width, self.size.height - 4)
            self._page = min(self._page, len(self._pages) - 1)
        self._show_page()

    def _draw_tabs(self, width: int) -> list[Text]:
        tabs = []
        for index, page in enumerate(self._pages if len(self._pages) > 1 else ()):
            style = "bold blue reverse" if index == self._page else "dim"
            tabs.append(Text(f" {', '.join(page.titles)} ", style))
            tabs[-1].apply_meta({"key": str(index + 1)})
        # In a narrow window the first tabs give way, so that the present one shows.
        while len(tabs) > len(self._pages) - self._page and sum(map(len, tabs)) + 2 > width:
            tabs.pop(0)
        return [Text("  ") + Text().join(tabs)]

    def _show_page(self) -> None:
        if self._pages:
            self._lines = self._pages[self._page].lines
        self._tabs.redraw()
        self._rows = [_indented(line.text, "  ", index) for index, line in enumerate(self._lines)]
        self._show_cursor()
        self.refresh_bindings()

    def _show_cursor(self) -> None:
        rows, targets, in_view = list(self._rows), self._targets, None
        if targets:
            self._cursor = max(0, min(self._cursor, len(targets) - 1))
            index = targets[self._cursor]
            rows[index] = _indented(self._lines[index].text, "› ", index)
            rows[index].style = "bold blue"
            in_view = slice(index, index + 1) if self._cursor else None
        self._view.show(rows, in_view)


def _indented(text: Text, margin: str, index: int) -> Text:
    shown = Text("\n").join(Text(margin) + line for line in text.split("\n"))
    shown.apply_meta({"line": index})
    return shown
