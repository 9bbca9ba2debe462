"""A question with the means to answer it, for study and for mock exams."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from swotup.display.views.question import GAP, asked, how_to_pick, option_row
from swotup.questions.question import InputMode, Question
from swotup.tui.widgets.answer_input import AnswerInput
from swotup.tui.widgets.bars import Button
from swotup.tui.widgets.option_selection import OptionSelection
from swotup.tui.widgets.rich_view import RichView


class CardPane(Widget):
    """The screen binds Enter, and reads `typed`. `after_key` is called after each key or click."""

    DEFAULT_CSS = """
    CardPane {
        height: 1fr;
        padding: 0 1;
        align-horizontal: center;
        & > * { max-width: 102; }
        RichView { height: 1fr; padding: 0 0 0 2; }
    }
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
        self._sheet = RichView()
        self._line = AnswerInput(after_key)
        self._question: Question | None = None
        self._picking: OptionSelection | None = None
        self._prompt: RenderableType = GAP
        self._remarks: Sequence[RenderableType] = ()

    def compose(self) -> ComposeResult:
        yield self._sheet
        yield self._line

    @property
    def typed(self) -> str:
        if self._picking:
            return self._picking.typed
        return self._line.value.strip() if self._line.is_open else ""

    def ask(self, question: Question, buttons: Sequence[Button] = (), typed: str = "") -> None:
        """The buttons show unless the answer is typed."""
        self._question, self._remarks = question, ()
        self._picking = OptionSelection(question, typed) if question.options else None
        self._prompt = asked(question, dark=self.app.current_theme.dark)
        if question.entry is InputMode.TEXT:
            preview = question.marker.preview if question.marker else lambda _: ""
            self._line.open(question.instruction, typed, preview)
        else:
            self._line.close(buttons)
        self._sheet.show(self._asking())

    def remark(self, *remarks: RenderableType) -> None:
        """Shows a hint, or why the answer could not be read, below the question."""
        self._remarks = [part for remark in remarks for part in (GAP, remark)]
        parts = self._asking()
        self._sheet.show(parts, slice(len(parts) - len(self._remarks), None))

    def show(
        self,
        parts: Sequence[RenderableType],
        buttons: Sequence[Button],
        in_view: slice = slice(0, 0),
    ) -> None:
        """Takes no answer. If not all fits, it scrolls just enough to show `in_view`."""
        self._question = self._picking = None
        self._line.close(buttons)
        self._sheet.scroll_to(y=0, animate=False)
        self._sheet.show([GAP, *parts], slice(in_view.start + 1, in_view.stop + 1))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        picking, question = self._picking, self._question
        if action in ("move", "page"):
            return action == "move" or self._sheet.overflows
        if picking is None or question is None:
            return False
        if action == "pick":
            return parameters[0] in range(len(question.options) + 1)
        if action == "tick":
            return question.entry is not InputMode.PICK_ONE and bool(picking.cursor)
        return picking.is_midway if action == "place" else True

    def action_pick(self, number: int) -> None:
        if self._picking:
            self._picking.press(number)
            self._show_option(number)

    def action_tick(self) -> None:
        if self._picking:
            self.action_pick(self._picking.cursor)

    action_place = action_tick

    def action_take_back(self) -> None:
        if self._picking:
            self._picking.take_back()
            self._show_option(1)

    def action_move(self, step: int) -> None:
        if self._picking:
            self._picking.move(step)
            self._show_option(self._picking.cursor)
        else:
            self._sheet.scroll_relative(y=step, animate=False)

    def action_page(self, pages: int) -> None:
        self._sheet.scroll_relative(y=pages * (self._sheet.size.height - 1), animate=False)

    def on_click(self, event: events.Click) -> None:
        if number := event.style.meta.get("option"):
            self.action_pick(number)
            self._after_key()

    def _show_option(self, number: int) -> None:
        self._sheet.show(self._asking(), slice(number + 2, number + 3))

    def _asking(self) -> list[RenderableType]:
        parts = [GAP, self._prompt]
        if (question := self._question) and (picking := self._picking):
            parts.append(GAP)
            for number in range(1, len(question.options) + 1):
                parts.append(option_row(question, number, picking.picked, picking.cursor))
            parts += [GAP, how_to_pick(question)]
        return [*parts, *self._remarks]
