"""Turns one card of a cloze note into a question, with its gaps hidden and then filled."""

import re
from collections.abc import Callable, Iterable

from swotup.cardtext import cloze
from swotup.cardtext.markdown import code_block, code_span
from swotup.cardtext.spans import CODE, MATH
from swotup.errors import UserError
from swotup.model.notes import Cloze
from swotup.questions.question import Question
lazy from swotup.questions.typed import with_typing

# Noncharacters, which no text holds, mark a gap until its neighbours are known.
_START, _END = "\ufdd0", "\ufdd1"
# Only at the edges of words are stars read as bold. Anywhere else, they would show.
_CAN_BE_BOLD = re.compile(
    rf"(?<![^\s(\[\"“]){_START}(?![\s.,;:/)\]?=|])([^\n*{_END}]+)(?<![\s(\[{{/\\]){_END}"
    r"(?![^\s.,;:!?)\]\"”'])"
)


def make_cloze_question(note: Cloze, ordinal: int, rivals: Callable[[], Iterable[str]]) -> Question:
    parts = cloze.parse(note.text)
    hidden = list(cloze.gaps(parts, ordinal))
    if not hidden:
        raise UserError(f"the cloze has no gap c{ordinal}.")

    lead = f"{note.question}\n\n" if note.question else ""
    filled = _CAN_BE_BOLD.sub(_bold, cloze.render(parts, ordinal, _filled_gap))
    answers = list(map(_gap_answer, hidden))
    question = Question(
        prompt=lead + cloze.render(parts, ordinal, _hidden_gap),
        revealed_prompt=lead + filled.replace(_START, "").replace(_END, ""),
        answer=", ".join(answers),
    )
    return with_typing(question, note, answers, rivals) if note.type_in else question


def _filled_gap(gap: cloze.Gap) -> str:
    text = cloze.render(gap.parts)
    if gap.within in (MATH, cloze.WORDS):
        return _latex_gap(gap, r"\boldsymbol", text if gap.within == MATH else _latex_text(text))
    return text if gap.within else _START + text + _END


def _latex_text(text: str) -> str:
    return rf"\text{{{text}}}"


def _latex_gap(gap: cloze.Gap, command: str, latex: str) -> str:
    """Wraps a gap in a LaTeX command. A \\text holds no commands, so it is closed around it."""
    group = cloze.brace_latex(latex, command)
    return group if gap.within == MATH else "}" + group + r"\text{"


def _bold(match: re.Match[str]) -> str:
    is_block = match[1].startswith(("$$", r"\[", "```"))
    return match[1] if is_block else f"**{match[1]}**"


def _hidden_gap(gap: cloze.Gap) -> str:
    hint = gap.hint or "..."
    if gap.within in (MATH, cloze.WORDS):
        return _latex_gap(gap, r"\boxed", _latex_text(hint))
    return f"[{hint}]" if gap.within else f"**[{hint}]**"


def _gap_answer(gap: cloze.Gap) -> str:
    """Returns what a gap hides, formatted as code or math if the gap stands in either."""
    text = cloze.render(gap.parts)
    if gap.within == CODE:
        return f"\n{code_block(text)}\n" if "\n" in text else code_span(text)
    return f"${text.strip()}$" if gap.within == MATH else text
