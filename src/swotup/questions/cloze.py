"""One card of a cloze as a question: its gaps hidden, and then filled."""

import re

from swotup.cardtext import cloze
from swotup.cardtext.markdown import code_block, code_span
from swotup.cardtext.spans import CODE, MATH
from swotup.errors import UserError
from swotup.model.notes import Cloze
from swotup.questions.question import Question

# Noncharacters, which no text holds, mark a gap until its neighbours are known.
_START, _END = "\ufdd0", "\ufdd1"
# Only at the edges of words are stars read as bold. Anywhere else, they would show.
_CAN_BE_BOLD = re.compile(
    rf"(?<![^\s(\[\"“]){_START}(?![\s.,;:/)\]?=|])([^\n*{_END}]+)(?<![\s(\[{{/\\]){_END}"
    r"(?![^\s.,;:!?)\]\"”'])"
)


def pose_cloze(note: Cloze, number: int) -> Question:
    parts = cloze.parse(note.text)
    hidden = list(cloze.gaps(parts, number))
    if not hidden:
        raise UserError(f"the cloze has no gap c{number}.")

    lead = f"{note.question}\n\n" if note.question else ""
    filled = _CAN_BE_BOLD.sub(_bold, cloze.render(parts, number, _marked))
    return Question(
        prompt=lead + cloze.render(parts, number, _blank),
        revealed_prompt=lead + filled.replace(_START, "").replace(_END, ""),
        answer=", ".join(map(_alone, hidden)),
    )


def _marked(gap: cloze.Gap) -> str:
    text = cloze.render(gap.parts)
    if gap.within in (MATH, cloze.WORDS):
        return _styled(gap, r"\boldsymbol", text if gap.within == MATH else _words(text))
    return text if gap.within else _START + text + _END


def _words(text: str) -> str:
    return rf"\text{{{text}}}"


def _styled(gap: cloze.Gap, command: str, latex: str) -> str:
    """A \\text holds no commands, so it is closed before the gap and opened again after it."""
    group = cloze.grouped(latex, command)
    return group if gap.within == MATH else "}" + group + r"\text{"


def _bold(match: re.Match[str]) -> str:
    is_block = match[1].startswith(("$$", r"\[", "```"))
    return match[1] if is_block else f"**{match[1]}**"


def _blank(gap: cloze.Gap) -> str:
    hint = gap.hint or "..."
    if gap.within in (MATH, cloze.WORDS):
        return _styled(gap, r"\boxed", _words(hint))
    return f"[{hint}]" if gap.within else f"**[{hint}]**"


def _alone(gap: cloze.Gap) -> str:
    """What a gap hides, still as code or math when it is taken out of its line."""
    text = cloze.render(gap.parts)
    if gap.within == CODE:
        return f"\n{code_block(text)}\n" if "\n" in text else code_span(text)
    return f"${text.strip()}$" if gap.within == MATH else text
