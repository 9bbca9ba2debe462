"""A question with the means to answer it, for study and for mock exams."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from swotup.display.text.render import render
from swotup.display.views.question import (
    BLANK_LINE,
    answered_card,
    how_to_pick,
    option_row,
    render_prompt,
)
from swotup.questions.question import InputMode, Outcome, Question, Verdict
from swotup.tui.widgets.answer_input import AnswerInput
from swotup.tui.widgets.bars import KeyButton
from swotup.tui.widgets.rich_view import RichView

_ROWS_ABOVE_GRADES = 19
"""As in a window of 24 rows, so that a tall one does not part a card from its grades."""


class CardPane(Widget):
    """A card's question or answer, above the answer line or the buttons.

    The screen binds Enter, and reads `typed`. `after_key` is called after each key or click.
    """

    SCOPED_CSS = False
    DEFAULT_CSS = """
    CardPane {
        height: 1fr;
        padding: 0 1;
        align-horizontal: center;
        & > * { max-width: 102; }
        RichView { height: 1fr; padding: 0 0 0 2; }
    }
    .-tall CardPane { padding-bottom: 5; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"pick({number})", show=False) for number in range(1, 10)),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", "More"),
        Binding("space", "tick", show=False),
        Binding("enter", "place", show=False),
        Binding("backspace", "take_back", show=False),
    ]

    def __init__(self, after_key: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._after_key = after_key
        self.view = RichView(foot_rows=_ROWS_ABOVE_GRADES)
        self._input = AnswerInput(after_key, self._draw_typed)
        self._question: Question | None = None
        self._selection: OptionSelection | None = None
        self._prompt: RenderableType = BLANK_LINE
        self._above: Sequence[RenderableType] = ()
        self._remarks: Sequence[RenderableType] = ()
        self._typed_math: Sequence[RenderableType] = ()

    def compose(self) -> ComposeResult:
        yield self.view
        yield self._input

    @property
    def typed(self) -> str:
        if self._selection:
            return self._selection.typed
        return self._input.value.strip() if self._input.is_open else ""

    def ask(
        self,
        question: Question,
        buttons: Sequence[KeyButton] = (),
        typed: str = "",
        layouts: Sequence[Sequence[RenderableType]] = (),
    ) -> None:
        """Shows a question, above the answer line if it is typed and the buttons otherwise.

        Above it stands the first of the `layouts` that leaves room for it, or else the last.
        """
        self._question, self._remarks, self._typed_math = question, (), ()
        self._selection = OptionSelection(question, typed) if question.options else None
        self._prompt = render_prompt(question, dark=self.app.current_theme.dark)
        if question.input_mode is InputMode.TEXT:
            preview = question.marker.preview if question.marker else lambda _: ""
            self._input.open(question.instruction, typed, preview)
        else:
            self._input.close(buttons)
        self._above = ()
        for layout in layouts:
            self._above = layout
            if self.view.fits(self._question_parts()):
                break
        self.view.scroll_to(y=0, animate=False)
        # A stem that is too long is read from the top, and after that gives way to the question.
        is_later = len(layouts) > 1
        in_view = slice(len(self._above) + 1, None) if is_later else None
        self.view.show(self._question_parts(), in_view)
        if typed:
            self._draw_typed()

    def prepare(self, question: Question, deck: str) -> None:
        """Draws a question that may be asked next, and starts to make its pictures."""
        dark = self.app.current_theme.dark
        stem = [render(question.stem, dark=dark), BLANK_LINE] if question.parts else []
        question = question.parts[0] if question.parts else question
        options = [option_row(question, n + 1) for n in range(len(question.options))]
        below = [BLANK_LINE, *options, BLANK_LINE, how_to_pick(question)] if options else []
        self.view.prepare([BLANK_LINE, *stem, render_prompt(question, dark=dark), *below], deck)

    def prepare_answer(self, question: Question) -> None:
        """Draws the answer as it shows if it is right, and starts to make its pictures."""
        verdict = Verdict(Outcome.CORRECT) if question.marker else None
        parts, _ = answered_card(question, verdict, dark=self.app.current_theme.dark)
        self.view.prepare([BLANK_LINE, *parts], self.view.deck)

    def show_remarks(self, *remarks: RenderableType) -> None:
        """Shows a hint, or why the answer could not be read, below the question."""
        self._remarks = [part for remark in remarks for part in (BLANK_LINE, remark)]
        parts = self._question_parts()
        self.view.show(parts, slice(len(parts) - len(self._remarks) - len(self._typed_math), None))

    def show(
        self,
        parts: Sequence[RenderableType],
        buttons: Sequence[KeyButton],
        in_view: slice = slice(0, 0),
    ) -> None:
        """Shows parts that take no answer, scrolled just enough to bring `in_view` into view."""
        self._question = self._selection = None
        self._input.close(buttons)
        self.view.scroll_to(y=0, animate=False)
        self.view.show([BLANK_LINE, *parts], slice(in_view.start + 1, in_view.stop + 1))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        selection, question = self._selection, self._question
        if action in ("move", "page"):
            return action == "move" or self.view.overflows
        if selection is None or question is None:
            return False
        if action == "pick":
            return parameters[0] in range(len(question.options) + 1)
        if action == "tick":
            return question.input_mode is not InputMode.PICK_ONE and bool(selection.cursor)
        return selection.enter_places_item if action == "place" else True

    def action_pick(self, number: int) -> None:
        if self._selection:
            self._selection.press(number)
            self._show_option(number)

    def action_tick(self) -> None:
        if self._selection:
            self.action_pick(self._selection.cursor)

    action_place = action_tick

    def action_take_back(self) -> None:
        if self._selection:
            self._selection.take_back()
            self._show_option(1)

    def action_move(self, step: int) -> None:
        if self._selection:
            self._selection.move(step)
            self._show_option(self._selection.cursor)
        else:
            self.view.scroll_relative(y=step, animate=False)

    def action_page(self, pages: int) -> None:
        self.view.scroll_pages(pages)

    def on_click(self, event: events.Click) -> None:
        if number := event.style.meta.get("option"):
            self.action_pick(number)
            self._after_key()

    def _draw_typed(self) -> None:
        """Draws a formula below the question as it is typed."""
        if self._question and self._question.typed_math:
            math = self._question.typed_math(self.typed)
            self._typed_math = (BLANK_LINE, render(math)) if math else ()
            parts = self._question_parts()
            self.view.show(parts, slice(len(parts) - 1, None) if math else None)

    def _show_option(self, number: int) -> None:
        row = len(self._above) + number + 2
        self.view.show(self._question_parts(), slice(row, row + 1))

    def _question_parts(self) -> list[RenderableType]:
        parts = [BLANK_LINE, *self._above, self._prompt]
        if (question := self._question) and (selection := self._selection):
            parts.append(BLANK_LINE)
            for number in range(1, len(question.options) + 1):
                parts.append(option_row(question, number, selection.picked, selection.cursor))
            parts += [BLANK_LINE, how_to_pick(question)]
        return [*parts, *self._remarks, *self._typed_math]


class OptionSelection:
    """The options picked or ordered so far, by digit, arrow or click. They count from 1."""

    def __init__(self, question: Question, typed: str = "") -> None:
        self._mode = question.input_mode
        self._count = len(question.options)
        self.picked = [int(word) for word in typed.split() if word.isdecimal() and self._count]
        self.cursor = self.picked[0] if self.picked and self._mode is InputMode.PICK_ONE else 0

    @property
    def typed(self) -> str:
        """Returns the picks as they would be typed, with an obvious last one filled in."""
        numbers = self.picked
        left = [number for number in range(1, self._count + 1) if number not in numbers]
        if self._mode is InputMode.ORDER and len(left) == 1:
            numbers = numbers + left
        elif self._mode is InputMode.PICK_SEVERAL and self.cursor and not numbers:
            numbers = [self.cursor]
        return " ".join(map(str, numbers))

    @property
    def enter_places_item(self) -> bool:
        """Returns whether Enter places the item at the cursor, as several are left to order."""
        pointing = self.cursor and self.cursor not in self.picked
        return bool(
            self._mode is InputMode.ORDER and pointing and len(self.picked) < self._count - 1
        )

    def move(self, step: int) -> None:
        start = self.cursor or (0 if step > 0 else self._count + 1)
        self.cursor = (start - 1 + step) % self._count + 1
        if self._mode is InputMode.PICK_ONE:
            self.picked = [self.cursor]

    def press(self, number: int) -> None:
        """Picks the option, or unpicks it where several can be picked."""
        if self._mode is InputMode.PICK_ONE:
            self.picked, self.cursor = [number], number
        elif number in self.picked:
            self.picked.remove(number)
        else:
            self.picked.append(number)

    def take_back(self) -> None:
        del self.picked[-1:]
        self.cursor = 0
