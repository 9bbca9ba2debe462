"""A question and its answer, as the screens and the line mode both show them."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.style import Style
from rich.styled import Styled
from rich.table import Table
from rich.text import Text

from swotup.display.safe import plain
from swotup.display.text.render import render, render_line
from swotup.questions.question import INSTRUCTIONS, InputMode, Outcome, Question, Verdict
lazy from swotup.display.plots.plot import render_plot

BLANK_LINE = Text()

OUTCOME_HEADINGS = {
    Outcome.CORRECT: ("✓ Correct", "bold green"),
    Outcome.WRONG: ("✗ Wrong", "bold red"),
    Outcome.RETRY: ("Try again", "bold yellow"),
}


def render_prompt(question: Question, *, dark: bool = True) -> RenderableType:
    prompt = render(question.prompt, dark=dark, overlay=question.overlay)
    return labelled_block(Text(question.label, "bold blue"), prompt) if question.label else prompt


def labelled_block(label: Text, *rows: RenderableType) -> Table:
    """Draws rows beside a label, such as that of a part."""
    block = Table.grid(padding=(0, 1), expand=True)
    block.add_column(no_wrap=True)
    block.add_column(overflow="fold", ratio=1)
    block.add_row(label, Group(*rows))
    return block


def how_to_pick(question: Question) -> Text:
    return plain(INSTRUCTIONS[question.input_mode].on_screen, "dim")


def option_row(
    question: Question, number: int, picked: Sequence[int] = (), cursor: int = 0
) -> RenderableType:
    """Draws one option with its tick box, and the cursor if it is there. Numbers start at 1."""
    chosen = number in picked
    if question.input_mode is InputMode.ORDER:
        box = f"[{_nth(picked.index(number) + 1)}]" if chosen else "[   ]"
    elif question.input_mode is InputMode.PICK_ONE:
        box = "(•)" if chosen else "( )"
    else:
        box = "[x]" if chosen else "[ ]"
    head = Text(f"{'›' if number == cursor else ' '} {number} {box}", "" if chosen else "dim")
    style = Style.parse("bold blue" if chosen else "none") + Style(meta={"option": number})
    return _labelled_row(head, render_line(question.options[number - 1]), style)


def numbered_options(question: Question) -> list[RenderableType]:
    return [
        _labelled_row(Text(f"  {number}."), render_line(option))
        for number, option in enumerate(question.options, 1)
    ]


def marked_options(question: Question, typed: str) -> list[RenderableType]:
    """Draws a choice card's options with the right ones ticked and wrong picks crossed."""
    right, picked = question.model_input.split(), typed.split()
    rows: list[RenderableType] = []
    for number, option in enumerate(question.options, 1):
        if str(number) in right:
            mark, style = "✓", "bold green"
        else:
            mark, style = ("✗", "red") if str(number) in picked else (" ", "dim")
        rows.append(
            _labelled_row(Text(f"  {number} {mark}"), render_line(option), Style.parse(style))
        )
    return rows


def verdict_rows(verdict: Verdict, *, dark: bool = True) -> list[RenderableType]:
    heading, style = OUTCOME_HEADINGS[verdict.outcome]
    row = Text.assemble((heading, style))
    if verdict.read_as:
        row.append_text(Text.assemble(("  You gave: ", "dim"), render_line(verdict.read_as)))
    return [row, render(verdict.message, dark=dark)] if verdict.message else [row]


def hint_row(hint: str) -> Text:
    return Text.assemble(("Hint: ", "bold yellow"), render_line(hint))


def answer_rule() -> Rule:
    return Rule(Text("Answer", "bold green"), style="bright_black", align="left")


def solution_rows(question: Question, *, dark: bool = True) -> list[RenderableType]:
    """Draws what follows the answer: the working, the plot and the explanation."""
    parts: list[RenderableType] = []
    if question.steps:
        parts += [BLANK_LINE, *(render(step, dark=dark) for step in question.steps)]
    if question.plot:
        parts += [BLANK_LINE, render_plot(question.plot)]
    if question.explanation:
        parts += [BLANK_LINE, render(question.explanation, dark=dark)]
    return parts


def answered_card(
    question: Question, verdict: Verdict | None, typed: str = "", *, dark: bool = True
) -> tuple[list[RenderableType], slice]:
    """Returns the parts of an answered card, and the slice that holds its verdict and answer."""
    overlay = question.overlay and replace(question.overlay, revealed=True)
    prompt = render(question.revealed_prompt or question.prompt, dark=dark, overlay=overlay)
    parts = [prompt, BLANK_LINE]
    is_choice = question.input_mode in (InputMode.PICK_ONE, InputMode.PICK_SEVERAL)
    start = len(parts)
    if is_choice:
        parts += [*marked_options(question, typed), BLANK_LINE]
        if verdict:
            parts += verdict_rows(Verdict(verdict.outcome, verdict.message), dark=dark)
    else:
        if verdict:
            parts += [*verdict_rows(verdict, dark=dark), BLANK_LINE]
        answer = render(question.answer, dark=dark)
        # An answer with its own emphasis would lose it.
        parts += [answer_rule(), answer if "**" in question.answer else Styled(answer, "bold")]
    rest = solution_rows(question, dark=dark)
    if parts[-1] is BLANK_LINE:
        rest = rest[1:]  # one blank line is enough
    # A plot that comes straight after the answer is brought into view with it.
    is_plot_next = question.plot and not question.steps and rest[0] is BLANK_LINE
    return parts + rest, slice(start, len(parts) + (2 if is_plot_next else 0))


def _labelled_row(head: Text, text: Text, style: Style | None = None) -> Table:
    row = Table.grid(padding=(0, 1))
    row.add_column(no_wrap=True)
    row.add_column(overflow="fold")
    row.add_row(head, text, style=style)
    return row


def _nth(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 20, "th")
    return f"{number}{suffix}"
