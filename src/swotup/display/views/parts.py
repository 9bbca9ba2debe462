"""The parts of a problem and the steps of a calculation, with the answers given so far."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from swotup.display.safe import plain
from swotup.display.text.render import render, render_line
from swotup.display.views.question import BLANK_LINE, labelled_block, solution_rows
from swotup.questions.question import Answer, Question
from swotup.questions.sheet import AnswerSheet
from swotup.services.review.attempt import Attempt
lazy from swotup.display.plots.plot import render_plot

type Rows = list[RenderableType]

_PROMPT_CELLS = 36


def layouts_above(stem: str, sheet: AnswerSheet, *, dark: bool = True) -> list[Rows]:
    """Returns what stands above the current question, in ever shorter forms to choose from.

    Each keeps the stem and the latest verdict. Older verdicts shrink to their ticks and crosses.
    """
    top: Rows = [render(stem, dark=dark), BLANK_LINE]
    answered = list(zip(sheet.questions, sheet.answers, strict=False))
    if not answered:
        return [top]
    rows = [answer_row(*pair, dark=dark, brief=True) for pair in answered]
    latest = [rows.pop(), *_message_rows(sheet.answers[-1], dark), BLANK_LINE]
    layouts = [[*top, *rows, *latest]]
    for folded in range(2, len(rows) + 1):
        ticks = Text("  ").join(_tick(*pair) for pair in answered[:folded])
        layouts.append([*top, ticks, *rows[folded:], *latest])
    return [*layouts, [row for row in layouts[-1] if row is not BLANK_LINE]]


def layouts_in_exam(question: Question, typed: Sequence[str], *, dark: bool = True) -> list[Rows]:
    """Returns the stem with the unmarked answers to the earlier parts, then in a shorter form."""
    stem = render(question.stem, dark=dark)
    earlier = list(zip(question.parts, typed, strict=False))
    rows = [
        Text.assemble((f"{part.label} ", "bold"), _brief(part), "  ", plain(text or "–", "blue"))
        for part, text in earlier
    ]
    line = plain("  ".join(f"{part.label} {text or '–'}" for part, text in earlier), "blue")
    return [[stem, BLANK_LINE, *rows, BLANK_LINE], [stem, line]] if rows else [[stem, BLANK_LINE]]


def answered_problem(
    question: Question, answers: Sequence[Answer], *, dark: bool = True
) -> tuple[Rows, slice]:
    """Returns the rows of an answered problem, and the slice that holds its verdicts."""
    rows: Rows = [render(question.stem, dark=dark), BLANK_LINE]
    start = len(rows)
    for part, answer in zip(question.parts, answers, strict=True):
        rows += [answer_row(part, answer, dark=dark), *_message_rows(answer, dark)]
    rows += [BLANK_LINE, marks_row(question, answers)]
    plots = [render_plot(part.plot) for part in question.parts if part.plot]
    return [*rows, *solution_rows(question, dark=dark), *plots], slice(start, len(rows))


def marks_row(question: Question, answers: Sequence[Answer]) -> Text:
    answered = zip(question.parts, answers, strict=True)
    earned = sum(part.marks for part, answer in answered if answer.is_right)
    worth = sum(part.marks for part in question.parts)
    style = "bold green" if earned == worth else "bold"
    return Text(f"{earned:g} of {worth:g} mark{'' if worth == 1 else 's'}", style)


def steps_outcome(steps: AnswerSheet, *, dark: bool = True) -> Rows:
    """Draws where a calculation that was gone through step by step first went wrong."""
    for step, answer in zip(steps.questions, steps.answers, strict=True):
        if not answer.is_right:
            heading = Text(
                f"The first step that you missed was {step.label.lower()}", "bold yellow"
            )
            row = answer_row(step, answer, dark=dark)
            return [heading, row, *_message_rows(answer, dark)]
    return [Text("✓ Every step was right.", "bold green")]


def about_steps(attempt: Attempt, *, dark: bool = True) -> Rows:
    """Draws the outcome of the steps, if they were gone through, or else points to them."""
    if attempt.steps:
        return steps_outcome(attempt.steps, dark=dark)
    if part := attempt.missed_part:
        offer = f" goes through {part.label or 'it'} step by step, to find where it went wrong."
        return [Text.assemble(("g", "bold blue"), offer)]
    return []


def _tick(question: Question, answer: Answer) -> Text:
    sign, style = ("✓", "bold green") if answer.is_right else ("✗", "bold red")
    return Text(f"{sign} {question.label}", style)


def _brief(question: Question) -> Text:
    line = render_line(question.prompt)
    line.truncate(_PROMPT_CELLS, overflow="ellipsis")
    return line


def answer_row(
    question: Question, answer: Answer, *, dark: bool, brief: bool = False
) -> RenderableType:
    """Draws a part or step with its tick or cross, the student's answer and the right one."""
    tick, verdict = _tick(question, answer), answer.verdict
    given = render_line(verdict.read_as) if verdict and question.options else plain(answer.typed)
    given.stylize("green" if answer.is_right else "red")
    is_true = answer.is_right and not (verdict and verdict.carried)
    if question.is_step:
        aside = [] if is_true or not answer.typed else [Text.assemble(("You gave: ", "dim"), given)]
        return labelled_block(tick, render(question.revealed_prompt, dark=dark), *aside)
    line = Text.assemble(_brief(question) if brief else render_line(question.prompt), "  ", given)
    if not is_true:
        # A matrix does not fit on a line.
        is_block = "$$" in question.answer and not question.options
        right = plain(question.model_input) if is_block else render_line(question.answer)
        line = Text.assemble(line, ("  Answer: " if answer.typed else "Answer: ", "dim"), right)
    return labelled_block(tick, line)


def _message_rows(answer: Answer, dark: bool) -> Rows:
    message = answer.verdict.message if answer.verdict else ""
    return [labelled_block(Text(" " * 5), render(message, dark=dark))] if message else []
