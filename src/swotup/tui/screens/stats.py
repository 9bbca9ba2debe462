"""The statistics, from which weak decks and cards lead straight to practice."""

from collections.abc import Sequence
from textwrap import fill
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Tab, Tabs

from swotup.display.views import stats as view
from swotup.model import formatting
from swotup.model.stats import Statistics
from swotup.tui.base import Page
from swotup.tui.screens.study import StudyScreen
from swotup.tui.widgets.rich_view import RichView

_TITLES = list(view.SECTIONS)


class StatsScreen(Page):
    TITLE = "Statistics"
    HELP = """True retention is the share of cards that you recalled when they came back, counting
        each card once a day. A card is mature once its interval reaches 21 days. "Lately" is the
        last 30 days, with mock exams. Practice moves no due date."""
    DEFAULT_CSS = """
    StatsScreen {
        align-horizontal: center;
        Tab.-active { text-style: bold; color: $text-primary; }
        Tabs, RichView { max-width: 114; }
        RichView { height: 1fr; padding-left: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,p", "practise", "Practise", tooltip="Practise what the arrow points at"),
        Binding("right,tab", "next_section(1)", "Next section"),
        Binding("left,shift+tab", "next_section(-1)", "Previous", tooltip="Previous section"),
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "move(-15)", show=False),
        Binding("pagedown", "move(15)", show=False),
        *(Binding(str(n + 1), f"open({n})", show=False) for n in range(len(_TITLES))),
    ]

    def __init__(self, decks: Sequence[str] = ()) -> None:
        super().__init__()
        if len(decks) == 1:
            self.sub_title = decks[0]
        else:
            self.sub_title = formatting.plural(len(decks), "deck") if decks else "All decks"
        self._decks = decks
        self._stats: Statistics | None = None
        self._section = self._cursor = 0
        self._lines = [view.StatLine(Text("Counting...", "dim"))]
        self._rows: list[Text] = []
        self._tabs = Tabs(*(Tab(title, id=f"tab-{n}") for n, title in enumerate(_TITLES)))
        self._tabs.can_focus = False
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
        return action != "practise" or bool(self._targets)

    def action_next_section(self, step: int) -> None:
        self.action_open((self._section + step) % len(_TITLES))

    def action_open(self, section: int) -> None:
        self._section, self._cursor = section, 0
        self._tabs.active = f"tab-{section}"
        self._lay_out()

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

    def on_tabs_tab_activated(self) -> None:
        # The message may be older than the last key, so the tabs themselves are asked.
        if (section := int(self._tabs.active.removeprefix("tab-"))) != self._section:
            self.action_open(section)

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
        width = max(min(self.size.width, 114) - 4, 20)
        if self._stats and view.is_empty(self._stats):
            self._lines = [view.StatLine(Text(fill(view.NOTHING_YET, width)))]
        elif self._stats:
            self._lines = list(view.SECTIONS[_TITLES[self._section]](self._stats, width))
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
