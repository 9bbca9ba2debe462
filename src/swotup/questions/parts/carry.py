"""Carries an error forward: marks a part again, with the student's earlier answers in place."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from swotup.errors import UserError
from swotup.model.notes import part_label
from swotup.questions.parts.values import ProblemValues, WorkedPart, names_used, value_name
from swotup.questions.question import Answer, Marker, Question
from swotup.solver.expression.evaluator import Budget
from swotup.solver.formatting import cells
from swotup.solver.formula.draw import WORK


def carried_markers(
    problem: ProblemValues,
    place: int,
    ask: Callable[[WorkedPart], Question],
    answers: Sequence[Answer],
) -> Iterator[tuple[Marker, str]]:
    """Yields the markers of a part that follow from the earlier answers, each with its message.

    The first takes only the errors. The second takes the right answers too, as they were rounded.
    """
    true = problem.parts[place]
    used = names_used(true.part.note)
    own, errors, labels = {}, {}, []
    for index, answer in enumerate(answers[:place]):
        name, verdict = value_name(problem.parts[index].part), answer.verdict
        if name in used and verdict and verdict.value is not None:
            own[name] = verdict.value
            if verdict.carried or not answer.is_right:
                errors[name] = verdict.value
                labels.append(part_label(index))
    for changes in filter(None, [errors] if own == errors else [errors, own]):
        try:
            earlier = {**true.scope.earlier, **changes}
            worked = WorkedPart(true.part, true.scope.given, earlier, Budget(WORK))
            marker = ask(worked).marker
        except UserError:
            continue
        if marker and not _is_degenerate(list(errors.values()), worked.value, true.value):
            source = f"your answer to {' and '.join(labels)}" if labels else "your rounded answers"
            yield marker, f"That follows from {source}."


def _is_degenerate(errors: Sequence[Any], result: Any, true_result: Any) -> bool:
    """Returns whether the wrong answers leave nothing to work out, as 0 for precision does to F1.

    That is so if one is 0, if they cancel to 0, or if 1 leads to 0 or 1.
    """
    if any(map(_is_zero, errors)) or (_is_zero(result) and not _is_trivial(true_result)):
        return True
    return _is_trivial(result) and any(map(_is_trivial, errors))


def _is_zero(value: Any) -> bool:
    return all(cell == 0 for cell in cells(value))


def _is_trivial(value: Any) -> bool:
    return all(cell in (-1, 0, 1) for cell in cells(value))
