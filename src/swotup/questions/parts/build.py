"""Turns a problem in parts into a question that holds a question for each part."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from random import Random
from typing import Any

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import Expression, Parts, WordNote, part_label
from swotup.model.sides import all_sides
from swotup.questions.calculations import worked_formula_question
from swotup.questions.parts.carry import carried_markers
from swotup.questions.parts.values import ProblemValues, WorkedPart, has_values, prepared
from swotup.questions.question import INSTRUCTIONS, Question
from swotup.solver.expression.evaluator import Budget
from swotup.solver.formula import draw as formula
from swotup.solver.formula.scope import errors_named
lazy from swotup.questions.algebra import make_expression_question

type Rivals = Callable[[], Iterable[str]]
type MakeQuestion = Callable[..., Question]
"""`questions.build.make_question`, which makes the parts of other kinds."""

_STARTS_WITH_BLOCK = re.compile(r"[|>#]|```|\$\$|[-*+] |[0-9]+[.)] ")


def draw_problem(note: Parts, rng: Random) -> ProblemValues:
    """Returns a problem worked out for fresh numbers that are fair to every part."""
    return formula.draw_fairest(note.given, rng, partial(ProblemValues, note))


def make_parts_question(
    note: Parts, rng: Random, draw: Mapping[str, Any] | None, rivals: Rivals, make: MakeQuestion
) -> Question:
    """Returns the whole problem, as it is printed, with its `stem` and `parts` to ask in turn."""
    note = prepared(note)
    if draw:
        given = formula.saved_inputs(note.given, draw)
        problem = ProblemValues(replace(note, require=()), given, Budget(formula.WORK))
        if len(draw.get("parts", ())) != len(note.parts):
            raise UserError("the card has changed since these numbers were drawn.")
    else:
        problem = draw_problem(note, rng)

    def all_rivals() -> list[str]:
        # In a table of verb forms, another part's answer is no typo.
        words = (worked.note for worked in problem.parts if isinstance(worked.note, WordNote))
        return [*rivals(), *(all_sides(one)[0].back for one in words)]

    parts = tuple(_part_questions(note, problem, draw, partial(make, rng=rng, rivals=all_rivals)))
    stem, hint, explanation = note.question, note.hint, note.explanation
    if has_values(note):
        stem, hint = problem.stem.filled(stem), problem.stem.filled(hint)
        explanation = problem.end.filled(explanation)
    return Question(
        prompt="\n\n".join([stem, *map(_printed, parts)]),
        answer="\n\n".join(_labelled(part, part.answer) for part in parts),
        stem=stem,
        parts=parts,
        steps=tuple(line for part in parts for line in _working(part)),
        hint=hint,
        explanation=explanation,
        plot=note.plot and problem.end.plot(note.plot),
        draw={"given": problem.given, "parts": [part.draw for part in parts]},
    )


def _part_questions(
    note: Parts, problem: ProblemValues, draw: Mapping[str, Any] | None, make: MakeQuestion
) -> Iterator[Question]:
    @cache
    def samples() -> list[ProblemValues]:
        return list(formula.sample_draws(note.given, partial(ProblemValues, note)))

    def is_whole(worked: WorkedPart) -> bool:
        return isinstance(worked.scope, formula.FormulaValues) and worked.scope.is_whole()

    def ask(saved: Mapping[str, Any] | None, is_count: bool, worked: WorkedPart) -> Question:
        if isinstance(worked.scope, formula.FormulaValues):
            return replace(worked_formula_question(worked.scope, is_count), draw={})
        if isinstance(one := worked.note, Expression):
            question = make_expression_question(one, worked.constants())
            return replace(question, hint=one.hint, explanation=one.explanation, plot=one.plot)
        return make(one, all_sides(one)[0].ordinal, draw=saved)

    shows_marks = any(part.marks != 1 for part in note.parts)
    for place, worked in enumerate(problem.parts):
        label, marks = part_label(place), worked.part.marks
        is_count = is_whole(worked) and all(is_whole(one.parts[place]) for one in samples())
        with errors_named(f"part {label}"):
            question = ask(draw["parts"][place] if draw else None, is_count, worked)
        worth = f"*({marks:g} mark{'' if marks == 1 else 's'})*" if shows_marks else ""
        gap = "\n\n" if "\n" in question.prompt else " "
        yield replace(
            question,
            prompt=f"{question.prompt}{gap}{worth}".strip(),
            label=label,
            marks=marks,
            carried=partial(carried_markers, problem, place, partial(ask, question.draw, is_count)),
        )


def _labelled(part: Question, text: str) -> str:
    gap = "\n\n" if _STARTS_WITH_BLOCK.match(text) else " "
    return f"**{part.label}**{gap}{text}"


def _printed(part: Question) -> str:
    """Returns a part as a paper or another program's flashcard shows it."""
    how = INSTRUCTIONS[part.input_mode].on_flashcard
    options = "\n".join(f"{place}. {text}" for place, text in enumerate(part.options, 1))
    # A number is no use without its unit and its precision.
    instruction = f"*{part.instruction}.*" if part.steps or ", in " in part.instruction else ""
    return "\n\n".join(filter(None, (_labelled(part, part.prompt), how, options, instruction)))


def _working(part: Question) -> list[str]:
    first, *rest = [*filter(None, (*part.steps, part.explanation))] or [""]
    return [_labelled(part, first), *rest] if first else []
