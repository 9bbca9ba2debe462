"""One card of a cloze as a question: its gaps hidden, and then filled."""

import re
from collections.abc import Callable

from swotup.model import cloze
from swotup.model.errors import UserError
from swotup.model.notes import Cloze
from swotup.model.spans import CODE, MATH
from swotup.questions.question import Question
from swotup.questions.quoting import code_block, code_span

# Noncharacters, which no text holds, mark a gap until its neighbours are known.
_START, _END = "\ufdd0", "\ufdd1"
_CAN_BE_BOLD = re.compile(
    rf"(?<![^\s(\[\"“]){_START}([^\s*{_END}](?:[^\n*{_END}]*[^\s*\\{_END}])?){_END}"
    r"(?![^\s.,;:!?)\]\"”'])"
)


def pose_cloze(note: Cloze, number: int) -> Question:
    parts = cloze.parse(note.text)
    hidden = list(cloze.gaps(parts, number))
    if not hidden:
        raise UserError(f"the cloze has no gap c{number}.")

    def text(show: Callable[[cloze.Gap], str]) -> str:
        marked = cloze.render(
            parts, number, lambda gap: show(gap) if gap.within else _START + show(gap) + _END
        )
        bold = _CAN_BE_BOLD.sub(_bold, marked).replace(_START, "").replace(_END, "")
        return f"{note.question}\n\n{bold}" if note.question else bold

    return Question(
        prompt=text(_blank),
        revealed_prompt=text(lambda gap: cloze.render(gap.parts)),
        answer=", ".join(map(_alone, hidden)),
    )


def _bold(match: re.Match[str]) -> str:
    is_block = match[1].startswith(("$$", r"\[", "```"))
    return match[1] if is_block else f"**{match[1]}**"


def _blank(gap: cloze.Gap) -> str:
    shown = f"[{gap.hint or '...'}]"
    return rf"{{\text{{{shown}}}}}" if gap.within == MATH else shown


def _alone(gap: cloze.Gap) -> str:
    """What a gap hides, still as code or math when it is taken out of its line."""
    text = cloze.render(gap.parts)
    if gap.within == CODE:
        return f"\n{code_block(text)}\n" if "\n" in text else code_span(text)
    return f"${text.strip()}$" if gap.within == MATH else text
