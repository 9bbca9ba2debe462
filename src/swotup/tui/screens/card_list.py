"""The read-only half of the browser: the search line, the sorted list and the preview."""

from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from swotup.display.safe import plain
from swotup.display.views.question import BLANK_LINE
from swotup.errors import UserError
from swotup.model.formatting import plural
from swotup.services.editing.bulk_actions import BulkActions
from swotup.services.lessons import BookPage, lessons_with
from swotup.services.search import SortOrder
from swotup.tui.base import Page
from swotup.tui.dialogs import Notice
from swotup.tui.widgets.bars import TextRows
from swotup.tui.widgets.card_preview import CardPreview, both_sides, card_caption, history_table
from swotup.tui.widgets.card_table import CardTable
from swotup.tui.widgets.forms import TitledInput
lazy from swotup.tui.screens.lessons import BookScreen, LessonScreen

_FAR = 10**9


class _Search(NamedTuple):
    query: str
    order: SortOrder
    descending: bool


class _Found(NamedTuple):
    query: str
    ids: list[str]
    lessons: list[BookPage]
    hint: str = ""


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
        Binding("slash,ctrl+f,f7", "to_search", "Search"),
        Binding("l,ctrl+l", "lessons", "Lessons", False, tooltip="Those found, or the card's"),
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
        Binding("pageup", "move_pages(-1)", show=False, priority=True),
        Binding("pagedown", "move_pages(1)", show=False, priority=True),
        Binding("k", "move(-1)", show=False),
        Binding("j", "move(1)", show=False),
        Binding("home", "jump(-1)", show=False, priority=True),
        Binding("end", "jump(1)", show=False, priority=True),
    ]

    def __init__(self, query: str = "") -> None:
        super().__init__()
        self.bulk = BulkActions(self.collection)
        self.table = CardTable(self.collection, self._after_move)
        self.listed_query = ""
        """The last valid query, whose cards are in the table."""
        self._requested: _Search | None = None
        self._answered: _Search | None = None
        self._is_stale = False
        self._lessons: list[BookPage] = []
        self._order, self._descending = SortOrder.DECK, False
        examples = 'words  "a phrase"  -not  or  deck:  tag:  kind:  is:due'
        self._input = TitledInput("Search (/)", examples, query, select_on_focus=False, id="search")
        self._heading = TextRows(self._heading_row)
        self._preview = CardPreview(self.collection)

    def body(self) -> ComposeResult:
        yield self._input
        yield Container(Vertical(self._heading, self.table, id="list"), self._preview, id="panes")

    def on_mount(self) -> None:
        self._search()

    def reload(self) -> None:
        self.bulk.forget_orders()
        self._preview.invalidate()
        self._is_stale = True
        self._search()

    def on_input_changed(self) -> None:
        # An input that starts with text reports that as a change too.
        if self._wanted != self._requested:
            self._search()

    def on_click(self, event: events.Click) -> None:
        if column := event.style.meta.get("order"):
            self.action_sort(column)

    def finish_search(self) -> None:
        """Brings the list up to date now, so that no key acts on an earlier search's cards."""
        if self._is_stale or self._answered != self._wanted:
            self._show(self._wanted, self._find(self._wanted))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("to_list", "to_search", "jump"):
            return (self.focused is self._input) == (action == "to_list")
        return True

    def action_to_list(self) -> None:
        self.set_focus(self.table)

    def action_to_search(self) -> None:
        self.set_focus(self._input)

    def action_move(self, rows: int) -> None:
        self.finish_search()
        self.table.move(rows)

    def action_move_pages(self, pages: int) -> None:
        self.action_move(pages * max(self.table.size.height - 1, 1))

    def action_jump(self, direction: int) -> None:
        """Moves to the first or the last card."""
        self.action_move(direction * _FAR)

    def action_mark(self) -> None:
        self.finish_search()
        self.table.toggle_mark()

    def action_extend(self, rows: int) -> None:
        """Moves the cursor, marking the rows that it passes."""
        self.finish_search()
        self.table.mark_through(self.table.cursor + rows)

    def action_mark_all(self) -> None:
        self.finish_search()
        self.table.mark_all(len(self.table.marked) < len(self.table.ids))

    def action_sort(self, column: str) -> None:
        """Sorts by the column, or reverses it if already sorted so. Lapses start with the most."""
        order = SortOrder(column)
        self._descending = (
            not self._descending if order is self._order else order is SortOrder.LAPSES
        )
        self._order = order
        self._heading.redraw()
        self._search()

    def action_inspect(self) -> None:
        self.finish_search()
        if card := self.table.current:
            sides = both_sides(self.collection, card, dark=self.dark)
            history = history_table(self.collection, card)
            self.app.push_screen(
                Notice(card_caption(card), BLANK_LINE, *sides, BLANK_LINE, history)
            )

    def action_lessons(self) -> None:
        self.finish_search()
        if self._lessons:
            self.app.push_screen(BookScreen(self._lessons))
        elif (card := self.table.current) and card.lesson:
            self.app.push_screen(LessonScreen.of_card(card))
        else:
            self.show_notice("This card stands under no lesson.")

    def action_back(self) -> None:
        if self.table.marked:
            self.table.mark_all(False)
        else:
            super().action_back()

    @property
    def _wanted(self) -> _Search:
        return _Search(self._input.value, self._order, self._descending)

    def _search(self) -> None:
        self._requested = wanted = self._wanted
        self.jobs.run(partial(self._find, wanted), partial(self._show, wanted))

    def _find(self, wanted: _Search) -> _Found:
        """Runs the search. A malformed query gives the last valid one's cards, and a hint."""
        query, order, descending = wanted
        try:
            ids = self.bulk.results(query, order, descending)
            return _Found(query, ids, lessons_with(self.collection, query))
        except UserError as error:
            query = self.listed_query
            return _Found(query, self.bulk.results(query, order, descending), [], str(error))

    def _show(self, wanted: _Search, found: _Found) -> None:
        keep_place, self._answered = wanted == self._answered, wanted
        self.listed_query, ids, self._lessons, hint = found
        self._is_stale = False
        self._input.border_subtitle = plain(hint) if hint else None
        self.table.when_empty = (
            "No card matches." if self.listed_query.strip() else "There are no cards yet."
        )
        self.table.fill(ids, keep_place=keep_place)

    def _after_move(self) -> None:
        marked = f"{len(self.table.marked):,} marked of " if self.table.marked else ""
        lessons = f" · {plural(len(self._lessons), 'lesson')} (^l)" if self._lessons else ""
        self.sub_title = marked + plural(len(self.table.ids), "card") + lessons
        # The cursor is drawn first, and a held key skips the previews in between.
        self.call_after_refresh(lambda: self._preview.show(self.table.current))

    def _heading_row(self, width: int) -> list[Text]:
        return [self.table.heading(width - 1, self._order, self._descending)]
