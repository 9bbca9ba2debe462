"""A list of cards with a cursor and marks. It loads and draws only the rows in view."""

from collections.abc import Callable
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from swotup.display.safe import plain
from swotup.display.text.render import render_line
from swotup.model import formatting
from swotup.model.card import Card
from swotup.services.collection import Collection
from swotup.services.search import SortOrder
from swotup.tui.widgets.bars import to_strip

_GUTTER_CELLS = 3
_DUE_CELLS = 10
_LAPSES_CELLS = 9
_QUESTION_CHARACTERS = 400
_KEPT_ROWS = 1000


class CardTable(ScrollView):
    """The browser's list. It calls `after_move` when the cursor or the marks may have changed."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"card-table--cursor", "card-table--marked"}
    DEFAULT_CSS = """
    CardTable {
        height: 1fr;
        overflow: hidden scroll;
        & > .card-table--marked { background: $accent 15%; }
        & > .card-table--cursor { background: $foreground 10%; }
        &:focus > .card-table--cursor { background: $primary 25%; text-style: bold; }
        &:ansi > .card-table--marked { background: ansi_default; }
        &:ansi > .card-table--cursor, &:ansi:focus > .card-table--cursor {
            background: ansi_default;
            text-style: bold underline;
        }
    }
    """

    def __init__(self, collection: Collection, after_move: Callable[[], None]) -> None:
        super().__init__()
        self.ids: list[str] = []
        self.marked: set[str] = set()
        self.cursor = 0
        self.when_empty = ""
        self._collection = collection
        self._after_move = after_move
        self._cards: dict[str, Card | None] = {}
        self._strips: dict[tuple[object, ...], Strip] = {}

    @property
    def current(self) -> Card | None:
        return self._card(self.cursor) if self.ids else None

    @property
    def chosen(self) -> list[str]:
        """Returns the ids of the marked cards in listed order, or else of the one at the cursor."""
        if self.marked:
            return [card_id for card_id in self.ids if card_id in self.marked]
        return self.ids[self.cursor : self.cursor + 1]

    def fill(self, ids: list[str], *, keep_place: bool) -> None:
        """Lists these cards. Any others lose their marks, so nothing unseen is ever changed."""
        cursor = self.cursor if keep_place else 0
        if keep_place and self.ids and self.ids[cursor] in ids:
            cursor = ids.index(self.ids[cursor])
        if self.marked:
            self.marked.intersection_update(ids)
        self.ids, self._cards, self._strips = ids, {}, {}
        self.virtual_size = Size(0, len(ids))
        self._go_to(cursor)
        # Only after the next layout can it scroll as far as the new length allows.
        self.call_after_refresh(self._show_cursor)

    def move(self, rows: int) -> None:
        self._go_to(self.cursor + rows)

    def toggle_mark(self) -> None:
        self.marked ^= set(self.ids[self.cursor : self.cursor + 1])
        self.move(1)

    def mark_through(self, index: int) -> None:
        """Marks the rows from the cursor to `index`, and moves the cursor there."""
        first, last = sorted((self.cursor, max(index, 0)))
        self.marked.update(self.ids[first : last + 1])
        self._go_to(index)

    def mark_all(self, marked: bool) -> None:
        self.marked = set(self.ids if marked else ())
        self.move(0)

    def heading(self, width: int, order: SortOrder, descending: bool) -> Text:
        """Returns the row of column titles. Each carries its sort `order`, for clicks."""
        arrow, titles = " ▼" if descending else " ▲", []
        for column in SortOrder:
            style = Style.parse("bold blue" if column is order else "dim")
            title = column.value + arrow if column is order else column.value
            titles.append(Text.assemble((title, style + Style(meta={"order": column.value}))))
        return _row(width, Text(), *titles)

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        card = self._card(index) if index < len(self.ids) else None
        if card is None:
            notice = self.when_empty if y == 1 and not self.ids else ""
            return to_strip(
                Text.assemble(" " * _GUTTER_CELLS, (notice, "dim")), self, self.rich_style
            )
        is_current, is_marked = index == self.cursor, card.id in self.marked
        key = (card.id, is_current, is_marked, self.size.width)
        if key not in self._strips:
            gutter = Text("›" if is_current else " ").append("●" if is_marked else " ", "magenta")
            style = self.rich_style
            if is_current or is_marked:
                part = "card-table--cursor" if is_current else "card-table--marked"
                style = self.get_component_rich_style(part)
            self._strips[key] = to_strip(self._draw(card, gutter), self, style)
        return self._strips[key]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}

    def on_resize(self) -> None:
        self._show_cursor()

    def on_click(self, event: events.Click) -> None:
        index = event.y + self.scroll_offset.y
        if index >= len(self.ids):
            return
        if event.shift:
            self.mark_through(index)
            return
        if event.ctrl or event.x < _GUTTER_CELLS:
            self.marked ^= {self.ids[index]}
        elif event.chain == 2:
            self.app.simulate_key("e")
        self._go_to(index)

    def _go_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.ids) - 1))
        self._show_cursor()
        self.refresh()
        self._after_move()

    def _show_cursor(self) -> None:
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)

    def _card(self, index: int) -> Card | None:
        """Returns the card in that row, or None if it has been deleted since the search."""
        if self.ids[index] not in self._cards:
            if len(self._cards) > _KEPT_ROWS:
                self._cards, self._strips = {}, {}
            page = self.size.height + 1
            near = [
                i for i in self.ids[max(index - page, 0) : index + page] if i not in self._cards
            ]
            self._cards |= dict.fromkeys(near)
            self._cards |= {card.id: card for card in self._collection.get_cards(near)}
        return self._cards[self.ids[index]]

    def _draw(self, card: Card, gutter: Text) -> Text:
        width, state = self.scrollable_content_region.width, card.state
        question = render_line(card.title[:_QUESTION_CHARACTERS])
        if state.suspended:
            question.stylize("dim")
        deck = " ".join(card.deck.split())
        if len(deck) > _deck_cells(width):
            # The end of a name tells decks apart better than their folder does.
            deck = deck.rpartition("/")[2]
        lapses = Text(str(state.lapses or "·"), "" if state.lapses else "dim")
        if self._collection.is_leech(card):
            lapses = Text(f"leech {state.lapses}", "red")
        return _row(width, gutter, question, plain(deck, "dim"), self._due(card), lapses)

    def _due(self, card: Card) -> Text:
        if card.state.suspended:
            return Text("suspended", "yellow")
        today = self._collection.log.today()
        if card.state.is_buried(today):
            return Text("buried", "yellow")
        if card.state.due_day is None:
            return Text("new", "blue")
        if card.change:
            return Text("changed", "yellow")
        if card.state.due_day in (today, today + 1):
            label = formatting.when(card.state.due_day, today)
        else:
            label = str(card.due)
        return Text(label, "green" if card.state.due_day <= today else "")


def _deck_cells(width: int) -> int:
    return min(width // 5 + 2, 30)


def _row(width: int, gutter: Text, question: Text, deck: Text, due: Text, lapses: Text) -> Text:
    rest = _GUTTER_CELLS + _deck_cells(width) + _DUE_CELLS + _LAPSES_CELLS + 5
    gutter.truncate(_GUTTER_CELLS, pad=True)
    question.truncate(max(width - rest, 1), overflow="ellipsis", pad=True)
    deck.truncate(max(_deck_cells(width), 1), overflow="ellipsis", pad=True)
    due.truncate(_DUE_CELLS, pad=True)
    lapses.align("right", _LAPSES_CELLS)
    return Text.assemble(gutter, question, "  ", deck, "  ", due, lapses)
