"""A question as the front ends show it, and the verdict on an answer. All text is Markdown."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Any, Protocol

from msgspec import Struct

from swotup.model.masks import Overlay
from swotup.model.notes import Plot

MAX_TYPED_CHARACTERS = 2000
"""For an answer in words or in code."""
TOO_LONG = f"That is too long. Type at most {MAX_TYPED_CHARACTERS:,} characters."


class Outcome(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    RETRY = "retry"


class InputMode(StrEnum):
    """How the student answers."""

    REVEAL = "reveal"
    TEXT = "text"
    PICK_ONE = "pick one"
    PICK_SEVERAL = "pick several"
    ORDER = "order"


class Instructions(Struct, frozen=True):
    """How to answer, in the words of each place that shows a question."""

    line_prompt: str
    on_screen: str = ""
    on_paper: str = ""
    on_flashcard: str = ""
    """For an exported card, whose options have no numbers."""


INSTRUCTIONS = {
    InputMode.REVEAL: Instructions(line_prompt="Enter shows the answer"),
    InputMode.TEXT: Instructions(line_prompt="Your answer"),
    InputMode.PICK_ONE: Instructions(
        line_prompt="Its number",
        on_screen="Pick one, by digit or arrows. Then Enter.",
        on_paper="Pick one",
    ),
    InputMode.PICK_SEVERAL: Instructions(
        line_prompt="The numbers of all that apply",
        on_screen="Pick all that apply, by digits, or arrows and Space. Then Enter.",
        on_paper="Pick all that apply",
        on_flashcard="Pick all that apply.",
    ),
    InputMode.ORDER: Instructions(
        line_prompt="The numbers, in the right order",
        on_screen="Pick them in order, by digits, or arrows and Space. Then Enter.",
        on_paper="Give the numbers in the right order",
        on_flashcard="Put these in order.",
    ),
}


class Verdict(Struct, frozen=True):
    """What a marker says about one answer."""

    outcome: Outcome
    message: str = ""
    read_as: str = ""
    """How the input was understood."""
    mistake: str = ""
    """The short name of a recognised mistake, such as "ln instead of log2"."""
    near: bool = False
    """Whether this is a retry that hints at the answer, and so is offered once only."""
    arguable: bool = False
    """Whether this is a near miss in words, which a mock exam leaves to the student."""
    value: Any = None
    """The typed number, vector or matrix, in the card's unit, for later parts to carry on with."""
    carried: bool = False
    """Whether it is correct only as following from the student's earlier answers."""


class Answer(Struct, frozen=True):
    """What a student gave for one part or step. A blank has no verdict."""

    typed: str = ""
    verdict: Verdict | None = None
    second_try: bool = False
    """Whether it came after a near miss in words, which counts as a hint."""

    @property
    def is_right(self) -> bool:
        return self.verdict is not None and self.verdict.outcome is Outcome.CORRECT


class Marker(Protocol):
    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        """Returns the verdict on an answer. With `final`, a near miss is wrong, not a retry."""

    def unreadable(self, typed: str) -> str:
        """Returns why the input cannot be read, or "". It tells nothing about the answer."""

    def preview(self, typed: str) -> str:
        """Returns the value of typed arithmetic, as plain text, or ""."""


class Question(Struct, frozen=True, kw_only=True):
    prompt: str
    answer: str
    input_mode: InputMode = InputMode.REVEAL
    marker: Marker | None = None
    instruction: str = ""
    """One line on what to type, such as "2 numbers, to 3 decimals"."""
    options: tuple[str, ...] = ()
    """In the order shown. They are answered by number, from 1."""
    model_input: str = ""
    """What a student who is right would type."""
    revealed_prompt: str = ""
    """Takes the place of the prompt once the answer shows: a cloze with its gap filled."""
    steps: tuple[str, ...] = ()
    hint: str = ""
    explanation: str = ""
    plot: Plot | None = None
    overlay: Overlay | None = None
    """The masks on the last picture of the prompt."""
    typed_math: Callable[[str], str] | None = None
    """Returns an unfinished answer as display math, to be drawn while it is typed, or ""."""
    draw: dict[str, Any] = {}
    """The drawn numbers or order of options, as JSON. It lets a question be asked again."""
    stepwise: Callable[[], Sequence[Question]] | None = None
    """Returns the calculation's steps as questions. The last one asks for the answer."""
    parts: tuple[Question, ...] = ()
    """What a problem in parts asks in turn. Its own `prompt` and `answer` list them all."""
    stem: str = ""
    """The text above the `parts`."""
    label: str = ""
    """Of a part or a step: "(a)" or "Step 1"."""
    is_step: bool = False
    marks: float = 1
    carried: Callable[[Sequence[Answer]], Iterable[tuple[Marker, str]]] | None = None
    """Yields other markers that the earlier answers allow, each with what to say if it agrees."""
