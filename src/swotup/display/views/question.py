"""A question and its answer, as the screens and the line mode both show them."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.rule import Rule
from rich.style import Style
from rich.table import Table
from rich.text import Text

from swotup.display.safe import plain
from swotup.display.text.render import render, render_line
from swotup.questions.question import INSTRUCTIONS, InputMode, Outcome, Question, Verdict
lazy from swotup.display.plots.plot import render_plot

GAP = Text()

_HEADINGS = {
    Outcome.CORRECT: ("✓ Correct", "bold green"),
    Outcome.WRONG: ("✗ Wrong", "bold red"),
    Outcome.RETRY: ("Try again", "bold yellow"),
}


def asked(question: Question, *, dark: bool = True) -> RenderableType:
    return render(question.prompt, dark=dark)


def how_to_pick(question: Question) -> Text:
    return plain(INSTRUCTIONS[question.entry].on_screen, "dim")


def option_row(
    question: Question, number: int, picked: Sequence[int] = (), cursor: int = 0
) -> RenderableType:
    chosen = number in picked
    if question.entry is InputMode.ORDER:
        box = f"[{_ordinal(picked.index(number) + 1)}]" if chosen else "[   ]"
    elif question.entry is InputMode.PICK_ONE:
        box = "(•)" if chosen else "( )"
    else:
        box = "[x]" if chosen else "[ ]"
    head = Text(f"{'›' if number == cursor else ' '} {number} {box}", "" if chosen else "dim")
    style = Style.parse("bold blue" if chosen else "none") + Style(meta={"option": number})
    return beside(head, render_line(question.options[number - 1]), style)


def numbered_options(question: Question) -> list[RenderableType]:
    return [
        beside(Text(f"  {number}."), render_line(option))
        for number, option in enumerate(question.options, 1)
    ]


def marked_options(question: Question, typed: str) -> list[RenderableType]:
    """A choice card's options, once the answer shows."""
    right, picked = question.model_input.split(), typed.split()
    rows: list[RenderableType] = []
    for number, option in enumerate(question.options, 1):
        if str(number) in right:
            mark, style = "✓", "bold green"
        else:
            mark, style = ("✗", "red") if str(number) in picked else (" ", "dim")
        rows.append(beside(Text(f"  {number} {mark}"), render_line(option), Style.parse(style)))
    return rows


def verdict_rows(verdict: Verdict, *, dark: bool = True) -> list[RenderableType]:
    heading, style = _HEADINGS[verdict.outcome]
    row = Text.assemble((heading, style))
    if verdict.read_as:
        row.append_text(Text.assemble(("  You gave: ", "dim"), render_line(verdict.read_as)))
    return [row, render(verdict.message, dark=dark)] if verdict.message else [row]


def hint_row(question: Question) -> Text:
    return Text.assemble(("Hint: ", "bold yellow"), render_line(question.hint))


def answer_rule() -> Rule:
    return Rule(Text("Answer", "dim"), style="bright_black", align="left")


def solution(question: Question, *, dark: bool = True) -> list[RenderableType]:
    """What follows the answer: the working, the explanation and the plot."""
    parts: list[RenderableType] = []
    if question.steps:
        parts += [GAP, *(render(step, dark=dark) for step in question.steps)]
    if question.explanation:
        parts += [GAP, render(question.explanation, dark=dark)]
    if question.plot:
        parts += [GAP, render_plot(question.plot)]
    return parts


def revealed(
    question: Question, verdict: Verdict | None, typed: str = "", *, dark: bool = True
) -> tuple[list[RenderableType], slice]:
    """Both sides for a screen, and which of the parts are the verdict and the answer."""
    parts = [render(question.revealed_prompt or question.prompt, dark=dark), GAP]
    is_choice = question.entry in (InputMode.PICK_ONE, InputMode.PICK_SEVERAL)
    news = len(parts)
    if is_choice:
        parts += [*marked_options(question, typed), GAP]
        if verdict:
            parts += verdict_rows(Verdict(verdict.outcome, verdict.message), dark=dark)
    else:
        parts += [*verdict_rows(verdict, dark=dark), GAP] if verdict else []
        parts += [answer_rule(), render(question.answer, dark=dark)]
    rest = solution(question, dark=dark)
    return parts + (rest[1:] if parts[-1] is GAP else rest), slice(news, len(parts))


def beside(head: Text, text: Text, style: Style | None = None) -> Table:
    row = Table.grid(padding=(0, 1))
    row.add_column(no_wrap=True)
    row.add_column(overflow="fold")
    row.add_row(head, text, style=style)
    return row


def _ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 20, 'th') }"
