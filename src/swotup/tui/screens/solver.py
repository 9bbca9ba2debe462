"""The solver: pick a calculation, and see it worked through on your numbers as you type them."""

from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from swotup.display.safe import plain
from swotup.display.views.calculation import answer_table, reference, solution_steps
from swotup.display.views.question import BLANK_LINE
from swotup.errors import UserError
from swotup.solver import catalogue
from swotup.solver.calculation import Calculation
from swotup.solver.inputs import parse_pairs
from swotup.tui.base import Page
from swotup.tui.dialogs import Notice
from swotup.tui.widgets.forms import TitledInput
from swotup.tui.widgets.rich_view import RichView


class SolverScreen(Page):
    TITLE = "Calculations"
    HELP = "Type to narrow the list, and press Enter to work a calculation on your own numbers."
    DEFAULT_CSS = """
    SolverScreen OptionList { height: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open", priority=True),
        Binding("up", "move('cursor_up')", show=False),
        Binding("down", "move('cursor_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._search = TitledInput("Search", "Find a calculation")
        self._list = OptionList()
        self._list.can_focus = False

    def body(self) -> ComposeResult:
        yield self._search
        yield self._list

    def on_mount(self) -> None:
        self._filter("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._filter(event.value)

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if option := self._list.highlighted_option:
            self.app.push_screen(CalculationScreen(catalogue.find(str(option.id))))

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    def _filter(self, words: str) -> None:
        width = max(map(len, catalogue.all_calculations())) + 1
        found = catalogue.search(words)
        self._list.set_options(
            Option(
                Text.assemble(calculation.name.ljust(width), (calculation.summary, "dim")),
                calculation.name,
            )
            for calculation in found
        )
        self._list.highlighted = 0 if found else None
        self._list.border_title = "" if found else "No calculation matches"
        self.sub_title = f"{len(found)} of {len(catalogue.all_calculations())}"


class CalculationScreen(Page):
    HELP = (
        "Write each input as name=value. A value is a number, a list such as 1,2,3, or rows such "
        "as [[1,2],[3,4]]. The solution follows as you type."
    )
    DEFAULT_CSS = "CalculationScreen RichView { height: 1fr; padding: 0 0 0 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "next_example", "Next example"),
        Binding("f3,f4", "reference", "Inputs"),
        Binding("up", "move('scroll_up')", show=False),
        Binding("down", "move('scroll_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", "Scroll"),
    ]

    def __init__(self, calculation: Calculation) -> None:
        super().__init__()
        self.title, self.sub_title = calculation.name, calculation.summary
        self._calculation = calculation
        self._example = 0
        self._input = TitledInput(
            "Your numbers", "name=value ...", calculation.examples[0], select_on_focus=False
        )
        self._view = RichView()

    def body(self) -> ComposeResult:
        yield self._input
        yield self._view

    def on_input_changed(self, event: Input.Changed) -> None:
        self.jobs.run(partial(self._render_solution, event.value, self.dark), self._view.show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_example" or len(self._calculation.examples) > 1

    def action_next_example(self) -> None:
        self._example = (self._example + 1) % len(self._calculation.examples)
        self._input.value = self._calculation.examples[self._example]
        self._input.action_end()

    def action_reference(self) -> None:
        self.app.push_screen(Notice(self._calculation.name, *reference(self._calculation)))

    async def action_move(self, action: str) -> None:
        await self._view.run_action(action)

    def _render_solution(self, line: str, dark: bool) -> list[RenderableType]:
        try:
            solution = catalogue.solve(self._calculation.name, parse_pairs(line))
        except UserError as error:
            cause = str(error).removeprefix(f"{self._calculation.name}: ")
            return [plain(cause, "yellow"), BLANK_LINE, *reference(self._calculation)]
        return [answer_table(solution), BLANK_LINE, *solution_steps(solution, dark=dark)]
