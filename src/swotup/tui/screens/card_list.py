"""The part of the browser that looks: the search line, the sorted list and the preview."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.widgets import Input

from swotup.display.safe import clean, plain
from swotup.display.views.question import GAP
from swotup.errors import UserError
from swotup.model.formatting import plural
from swotup.services.editing.bulk_actions import BulkActions
from swotup.services.search import SortOrder
from swotup.tui.base import Page
from swotup.tui.widgets.bars import Bar
from swotup.tui.widgets.card_preview import CardPreview, both_sides, whereabouts
from swotup.tui.widgets.card_table import CardTable
from swotup.tui.widgets.dialogs import Notice
from swotup.tui.widgets.history import history_table

_FAR = 10**9


class CardList(Page):
    HORIZONTAL_BREAKPOINTS = [(0, "-tiny"), (76, "-narrow"), (130, "-wide")]  # noqa: RUF012 - Textual's type
    DEFAULT_CSS = """
    CardList {
        #search { border-subtitle-color: $text-warning; border-subtitle-align: left; }
        #list { height: 1fr; }
        CardPreview { height: 50%; }
        &.-tiny RichView, &.-narrow RichView { border-bottom: none; }
        &.-tiny #history { display: none; }
        &.-wide #panes { layout: horizontal; }
        &.-wide #list { width: 7fr; }
        &.-wide CardPreview { layout: vertical; width: 4fr; height: 1fr; }
        &.-wide #sides { width: 1fr; height: 3fr; }
        &.-wide #history { width: 1fr; height: 2fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "to_list", "Go to the list", priority=True),
        Binding("slash,ctrl+f", "to_search", "Search"),
        Binding("space", "mark", "Mark", tooltip="Mark this card, or unmark it"),
        Binding("shift+down", "extend(1)", "Mark down", show=False, priority=True),
        Binding("shift+up", "extend(-1)", "Mark up", show=False, priority=True),
        Binding("ctrl+a,asterisk", "mark_all", "Mark all", False, tooltip="Mark all, or none"),
        Binding(
            "i,enter", "inspect", "Whole card", False, tooltip="The whole card and its history"
        ),
        *(
            Binding(str(digit), f"sort('{order.value}')", f"Sort by {order.name.lower()}", False)
            for digit, order in enumerate(SortOrder, 1)
        ),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("pageup", "turn(-1)", show=False, priority=True),
        Binding("pagedown", "turn(1)", show=False, priority=True),
        Binding("k", "move(-1)", show=False),
        Binding("j", "move(1)", show=False),
        Binding("home", "jump(-1)", show=False, priority=True),
        Binding("end", "jump(1)", show=False, priority=True),
    ]

    def __init__(self, query: str = "") -> None:
        super().__init__()
        self.browsing = BulkActions(self.collection)
        self.table = CardTable(self.collection, self._describe)
        self.listed_query = ""
        """The last one that could be read, whose cards are in the table."""
        self._answered: tuple[str, SortOrder, bool] | None = None
        self._is_stale = False
        self._order, self._descending = SortOrder.DECK, False
        self._line = Input(
            clean(query),
            placeholder='words  "a phrase"  -not  or  deck:  tag:  kind:  is:due',
            select_on_focus=False,
            id="search",
        )
        self._line.border_title = "Search (/)"
        self._heading = Bar(self._heading_row)
        self._preview = CardPreview(self.collection)

    def body(self) -> ComposeResult:
        yield self._line
        yield Container(Vertical(self._heading, self.table, id="list"), self._preview, id="panes")

    def on_mount(self) -> None:
        self._search()

    def reload(self) -> None:
        self.browsing.forget_orders()
        self._preview.forget()
        self._is_stale = True
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def on_click(self, event: events.Click) -> None:
        if column := event.style.meta.get("order"):
            self.action_sort(column)

    def catch_up(self) -> None:
        """Keys can come quicker than results, and must never act on an earlier search's cards."""
        if self._is_stale or self._answered != self._wanted:
            self._show(self._wanted, self._look(self._wanted))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("to_list", "to_search", "jump"):
            return (self.focused is self._line) == (action == "to_list")
        return True

    def action_to_list(self) -> None:
        self.set_focus(self.table)

    def action_to_search(self) -> None:
        self.set_focus(self._line)

    def action_move(self, rows: int) -> None:
        self.catch_up()
        self.table.move(rows)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(self.table.size.height - 1, 1))

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * _FAR)

    def action_mark(self) -> None:
        self.catch_up()
        self.table.toggle_mark()

    def action_extend(self, rows: int) -> None:
        self.catch_up()
        self.table.mark_through(self.table.cursor + rows)

    def action_mark_all(self) -> None:
        self.catch_up()
        self.table.mark_all(len(self.table.marked) < len(self.table.ids))

    def action_sort(self, column: str) -> None:
        """The same column again turns the order round. Lapses start with the most."""
        order = SortOrder(column)
        self._descending = (
            not self._descending if order is self._order else order is SortOrder.LAPSES
        )
        self._order = order
        self._heading.redraw()
        self._search()

    def action_inspect(self) -> None:
        self.catch_up()
        if card := self.table.current:
            sides = both_sides(self.collection, card, dark=self.dark)
            history = history_table(self.collection, card)
            self.app.push_screen(Notice(whereabouts(card), GAP, *sides, GAP, history))

    def action_back(self) -> None:
        if self.table.marked:
            self.table.mark_all(False)
        else:
            super().action_back()

    @property
    def _wanted(self) -> tuple[str, SortOrder, bool]:
        return self._line.value, self._order, self._descending

    def _search(self) -> None:
        self.background(partial(self._look, self._wanted), partial(self._show, self._wanted))

    def _look(self, wanted: tuple[str, SortOrder, bool]) -> tuple[str, list[str], str]:
        """A query, its cards, and a hint. A malformed query falls back on the last good one."""
        try:
            return wanted[0], self.browsing.results(*wanted), ""
        except UserError as error:
            query = self.listed_query
            return query, self.browsing.results(query, *wanted[1:]), str(error)

    def _show(self, wanted: tuple[str, SortOrder, bool], found: tuple[str, list[str], str]) -> None:
        keep_place, self._answered = wanted == self._answered, wanted
        self.listed_query, ids, hint = found
        self._is_stale = False
        self._line.border_subtitle = plain(hint) if hint else None
        self.table.when_empty = (
            "No card matches." if self.listed_query.strip() else "There are no cards yet."
        )
        self.table.fill(ids, keep_place=keep_place)

    def _describe(self) -> None:
        marked = f"{len(self.table.marked):,} marked of " * bool(self.table.marked)
        self.sub_title = marked + plural(len(self.table.ids), "card")
        # The cursor is drawn first, and a held key skips the previews in between.
        self.call_after_refresh(lambda: self._preview.show(self.table.current))

    def _heading_row(self, width: int) -> list[Text]:
        return [self.table.heading(width - 1, self._order, self._descending)]
