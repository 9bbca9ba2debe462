"""Choice and order cards as questions, with their options shuffled."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import Choice, Order
from swotup.questions.markers.options import YES_NO_PAIRS, OptionMarker
from swotup.questions.question import INSTRUCTIONS, InputMode, Question

_REFERS_TO_ALL = re.compile(
    r"\b(?:the above|of these|of them|the others|the options)\b|^(?:all|none|both|neither)\W*$",
    re.IGNORECASE,
)
_REFERS_BY_LETTER = re.compile(
    r"(?:(?:both|only|neither|either|options?) )*\(?[a-e]\)?"
    r"(?:(?:,| and| or| nor|, and| &) \(?[a-e]\)?)+(?: only)?\.?",
    re.IGNORECASE,
)


def make_choice_question(note: Choice, rng: Random, draw: Mapping[str, Any] | None) -> Question:
    answers = tuple(dict.fromkeys(note.answers))
    if len(answers) > 1:
        mode, answer = InputMode.PICK_SEVERAL, "\n".join(f"- {text}" for text in answers)
    else:
        mode, answer = InputMode.PICK_ONE, "".join(answers)
    order = draw.get("order", ()) if draw else _shuffle_choices(note.choices, rng)
    question = Question(prompt=note.question, answer=answer, input_mode=mode)
    return _with_options(question, note.choices, answers, order)


def make_order_question(note: Order, rng: Random, draw: Mapping[str, Any] | None) -> Question:
    answer = "\n".join(f"{place}. {item}" for place, item in enumerate(note.items, 1))
    question = Question(prompt=note.question, answer=answer, input_mode=InputMode.ORDER)
    order = draw.get("order", ()) if draw else _shuffle_items(note.items, rng)
    return _with_options(question, note.items, note.items, order)


def _with_options(
    question: Question, written: Sequence[str], answers: Sequence[str], order: Sequence[int]
) -> Question:
    """Adds the `written` options in the given order, and a marker that knows the `answers`."""
    if not answers or not set(answers) <= set(written):
        raise UserError("the answer is not among the options.")
    if sorted(order) != list(range(len(written))):
        raise UserError("the card has changed since its options were shuffled.")
    options = tuple(written[place] for place in order)
    marker = OptionMarker(options, answers, question.input_mode)
    return replace(
        question,
        marker=marker,
        instruction=INSTRUCTIONS[question.input_mode].on_paper,
        options=options,
        model_input=marker.model_input(),
        draw={"order": list(order)},
    )


def _shuffle_choices(choices: Sequence[str], rng: Random) -> list[int]:
    """Returns the indexes of the choices as shown. Those that refer to others stay in place."""
    written = list(range(len(choices)))
    movable = [place for place in written if not _REFERS_TO_ALL.search(choices[place])]
    if (
        {choice.casefold() for choice in choices} in YES_NO_PAIRS
        or movable != written[: len(movable)]
        or any(map(_REFERS_BY_LETTER.fullmatch, choices))
    ):
        return written
    return _numbers_in_place(choices, rng.sample(movable, len(movable)) + written[len(movable) :])


def _shuffle_items(items: Sequence[str], rng: Random) -> list[int]:
    """Returns the indexes of the items as shown: never the right order, if there is another."""
    while True:
        order = rng.sample(range(len(items)), len(items))
        for shown in (_numbers_in_place(items, order), order):
            if len(set(items)) < 2 or [items[place] for place in shown] != list(items):
                return shown


def _numbers_in_place(options: Sequence[str], order: list[int]) -> list[int]:
    """Shows an option whose text is "2" as number 2, so that typing 2 can mean only one thing."""
    order, written = list(order), {text: place for place, text in enumerate(options)}
    for position in range(len(order)):
        if (place := written.get(str(position + 1))) is not None:
            other = order.index(place)
            order[position], order[other] = place, order[position]
    return order
