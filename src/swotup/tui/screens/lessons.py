"""Lessons on screen: one before its cards, or a deck's as a book."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from swotup.display.safe import plain
from swotup.display.views.lesson import formula_sheet, lesson_rows
from swotup.display.views.question import BLANK_LINE
from swotup.model.card import Card
from swotup.services.lessons import BookPage
from swotup.tui.base import Page
from swotup.tui.widgets.rich_view import RichView


class LessonScreen(Page):
    """Shows lessons one after another, and closes after the last."""

    HELP = """Enter or Space reads on, and the arrows scroll. From a card, l opens its lesson again;
        on the home screen, l opens all of a deck's."""
    DEFAULT_CSS = """
    LessonScreen { align-horizontal: center; }
    LessonScreen RichView { height: 1fr; max-width: 102; margin: 0 1; padding: 0 0 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "read_on", "Read on"),
        Binding("escape,q,l", "back", "Close"),
        Binding("up,k", "scroll(-1)", show=False),
        Binding("down,j", "scroll(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]

    def __init__(self, pages: Sequence[BookPage]) -> None:
        super().__init__()
        self._pages, self._place = pages, 0
        self._view = RichView()

    @classmethod
    def of_card(cls, card: Card) -> LessonScreen:
        return cls([BookPage(card.deck, card.lesson)] if card.lesson else [])

    def body(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        self._show_lesson()

    def action_read_on(self) -> None:
        if self._view.scroll_offset.y < self._view.max_scroll_y:
            self.action_page(1)
        elif self._place + 1 < len(self._pages):
            self._place += 1
            self._show_lesson()
        else:
            self._after_last()

    def action_scroll(self, rows: int) -> None:
        self._view.scroll_relative(y=rows, animate=False)

    def action_page(self, pages: int) -> None:
        self._view.scroll_pages(pages)

    def _after_last(self) -> None:
        self.action_back()

    def _show_lesson(self) -> None:
        deck, lesson = self._pages[self._place]
        self._view.deck = deck
        self.title = self.collection.library.decks[deck].title or deck
        count = len(self._pages)
        self.sub_title = f"lesson {self._place + 1} of {count}" if count > 1 else "lesson"
        self._show(lesson_rows(lesson, dark=self.dark))

    def _show(self, rows: Sequence[RenderableType], in_view: slice | None = None) -> None:
        if in_view is None:
            self._view.scroll_to(y=0, animate=False)
        self._view.show([BLANK_LINE, *rows, BLANK_LINE], in_view)


class BookScreen(LessonScreen):
    """Adds a table of contents, with which it opens, and the formula sheet."""

    HELP = """Choose a lesson with the arrows and Enter. In a lesson, Enter or Space reads on, and ←
        and → turn to the one before or after. The formula sheet gathers their formulas."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Previous"),
        Binding("right", "turn(1)", "Next"),
        Binding("c", "contents", "Contents"),
        Binding("f", "formulas", "Formulas", tooltip="All the formulas on one sheet"),
    ]
    _lists_contents = True

    def on_mount(self, event: events.Mount) -> None:  # type: ignore[override]
        event.prevent_default()
        self.action_contents()

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("lesson")) is not None:
            self._place = place
            self._show_lesson()

    def action_read_on(self) -> None:
        if self._lists_contents:
            self._show_lesson()
        else:
            super().action_read_on()

    def action_scroll(self, rows: int) -> None:
        if self._lists_contents:
            self._move(rows)
            self.action_contents()
        else:
            super().action_scroll(rows)

    def action_turn(self, step: int) -> None:
        self._move(0 if self._lists_contents else step)
        self._show_lesson()

    def action_contents(self) -> None:
        self._lists_contents, self.title, self.sub_title = True, "Lessons", ""
        rows: list[RenderableType] = []
        cursor = 0
        for place, (deck, lesson) in enumerate(self._pages):
            if not place or deck != self._pages[place - 1].deck:
                rows.append(plain(self.collection.library.decks[deck].title or deck, "bold"))
            is_chosen = place == self._place
            row = plain(f"{'›' if is_chosen else ' '} {' '.join(lesson.title.split())}")
            row.stylize(Style(reverse=is_chosen, meta={"lesson": place}))
            rows.append(row)
            cursor = len(rows) if is_chosen else cursor
        self._show(rows, slice(cursor - 1, cursor + 1))

    def action_formulas(self) -> None:
        self._lists_contents, self.title, self.sub_title = False, "Lessons", "formulas"
        rows = formula_sheet(self._pages, dark=self.dark)
        self._show(rows or [plain("These lessons have no formula between $$ and $$.")])

    def _move(self, step: int) -> None:
        self._place = min(max(self._place + step, 0), len(self._pages) - 1)

    def _after_last(self) -> None:
        self.action_contents()

    def _show_lesson(self) -> None:
        self._lists_contents = False
        super()._show_lesson()
