"""The tree of decks on the home screen."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from swotup.display.plots.charts import meter
from swotup.display.safe import plain
from swotup.model.card import Deck
from swotup.services.review.counts import DeckCounts
from swotup.tui.widgets.bars import justify, paint_lines, to_strip

_BAR_CELLS = 10


class DeckRow(NamedTuple):
    name: str
    """A deck's or a folder's name, or "" for all decks."""
    decks: list[Deck]
    hidden: bool

    @property
    def is_folder(self) -> bool:
        return len(self.decks) != 1 or self.decks[0].name != self.name

    @property
    def title(self) -> str:
        title = "" if self.is_folder else " ".join(self.decks[0].title.split())
        return title or self.name.rpartition("/")[2] or "All decks"


def deck_rows(decks: Iterable[Deck], is_hidden: Callable[[str], bool]) -> Iterator[DeckRow]:
    """Yields a row for each deck and folder. A visible folder omits its hidden decks."""
    below: dict[tuple[str, ...], list[Deck]] = {(): []}
    for deck in decks:
        path = tuple(deck.name.split("/"))
        for depth in range(len(path) + 1):
            below.setdefault(path[:depth], []).append(deck)
    for path in sorted(below, key=lambda path: [(p.casefold(), p) for p in path]):
        name = "/".join(path)
        visible = [deck for deck in below[path] if not is_hidden(deck.name)]
        hidden = bool(name) and not visible
        yield DeckRow(name, below[path] if hidden else visible, hidden)


def heading(width: int) -> Text:
    """Returns the row of column titles above the tree."""
    return justify(
        Text("   Deck", "dim"), _columns(width, "Due", "New", Text(), "Seen", "dim"), width
    )


def _columns(width: int, due: str, new: str, bar: Text, seen: str, style: str = "") -> Text:
    columns = Text.assemble((f"{due:>7}", style or "green"), (f"{new:>5}", style or "blue"), "  ")
    if width >= 64:
        bar.pad_right(_BAR_CELLS - len(bar))
        columns.append_text(Text.assemble(bar, " ", (f"{seen:<14}", "dim")))
    return columns


class DeckTree(ScrollView):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"deck-tree--cursor"}
    DEFAULT_CSS = """
    DeckTree {
        height: 1fr;
        overflow-x: hidden;
        scrollbar-gutter: stable;
        & > .deck-tree--cursor { background: $primary 25%; text-style: bold; }
        &:ansi > .deck-tree--cursor { background: ansi_default; text-style: bold underline; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
        Binding("left", "fold(True)", show=False),
        Binding("right", "fold(False)", show=False),
    ]

    def __init__(self, on_move: Callable[[], None]) -> None:
        super().__init__()
        self._on_move = on_move
        self._all: Sequence[DeckRow] = ()
        self._rows = [DeckRow("", [], False)]
        self._count: Callable[[Sequence[Deck]], DeckCounts] = lambda _: DeckCounts(0, 0, 0, 0, 0)
        self._folded: set[str] = set()
        self._cursor = 0
        self._strips: dict[tuple[int, bool, int], Strip] = {}

    @property
    def current(self) -> DeckRow:
        return self._rows[self._cursor]

    def fill(self, rows: Sequence[DeckRow], count: Callable[[Sequence[Deck]], DeckCounts]) -> None:
        """Lists the rows that no folded folder holds, keeping the cursor on the same name."""
        self._all, self._count = rows, count
        name, folded = self.current.name, tuple(f"{folder}/" for folder in self._folded)
        self._rows = [row for row in rows if not row.name.startswith(folded)]
        self._strips.clear()
        self.virtual_size = Size(0, len(self._rows))
        self._go_to(next((i for i, row in enumerate(self._rows) if row.name == name), self._cursor))

    def redraw(self) -> None:
        self._strips.clear()
        self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        top = self.scroll_offset.y
        shown = range(top, min(top + self.size.height, len(self._rows)))
        return paint_lines([self._strip(index) for index in shown], self, crop)

    def _strip(self, index: int) -> Strip:
        is_current = index == self._cursor
        key = (index, is_current, self.size.width)
        if key not in self._strips:
            style = self.get_component_rich_style("deck-tree--cursor") if is_current else None
            self._strips[key] = to_strip(self._draw(self._rows[index], is_current), self, style)
        return self._strips[key]

    def action_move(self, step: int) -> None:
        self._go_to(self._cursor + step)

    def action_fold(self, folded: bool) -> None:
        """Folds or unfolds the folder. Where there is nothing to fold, moves to the parent."""
        row = self.current
        if row.name and row.is_folder and folded != (row.name in self._folded):
            self._folded ^= {row.name}
            self.fill(self._all, self._count)
        elif folded:
            self._go_to([r.name for r in self._rows].index(row.name.rpartition("/")[0]))

    def on_click(self, event: events.Click) -> None:
        index = event.y + self.scroll_offset.y
        if index < len(self._rows):
            self._go_to(index)
            if event.style.meta.get("fold"):
                self.action_fold(self.current.name not in self._folded)
            elif event.chain == 2:
                self.app.simulate_key("enter")

    def _go_to(self, index: int) -> None:
        self._cursor = max(0, min(index, len(self._rows) - 1))
        self.scroll_to_region(Region(0, self._cursor, 1, 1), animate=False, immediate=True)
        self.refresh()
        self._on_move()

    def _draw(self, row: DeckRow, is_current: bool) -> Text:
        label = Text(f" {'›' if is_current else ' '} {'  ' * row.name.count('/')}")
        if row.name and row.is_folder:
            label.append("▸ " if row.name in self._folded else "▾ ", Style(meta={"fold": True}))
        elif row.name:
            label.append("! " if row.decks[0].problems else "  ", "bold yellow")
        label.append_text(
            plain(row.title, "dim" if row.hidden else "bold" if row.is_folder else "")
        )
        if row.hidden:
            label.append(" (hidden)", "dim")
        counts = self._count(row.decks)
        bar = meter(counts.seen, counts.cards, _BAR_CELLS)
        due, new = (f"{number:,}" if number else "·" for number in (counts.due, counts.new))
        width = self.scrollable_content_region.width
        return justify(
            label, _columns(width, due, new, bar, f"{counts.seen}/{counts.cards}"), width
        )
