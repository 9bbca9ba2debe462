"""Choice and order cards as questions, with their options shuffled."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from swotup.errors import UserError
from swotup.model.notes import Choice, Order
from swotup.questions.markers.options import PAIRS, OptionMarker
from swotup.questions.question import INSTRUCTIONS, InputMode, Question

_SUMS_UP = re.compile(
    r"\b(?:the above|of these|of them|the others|the options)\b|^(?:all|none|both|neither)\W*$",
    re.IGNORECASE,
)
_NAMES_OTHERS = re.compile(
    r"(?:(?:both|only|neither|either|options?) )*\(?[a-e]\)?"
    r"(?:(?:,| and| or| nor|, and| &) \(?[a-e]\)?)+(?: only)?\.?",
    re.IGNORECASE,
)


def pose_options(
    note: Choice | Order, rng: random.Random, draw: Mapping[str, Any] | None
) -> Question:
    shuffle: Callable[[Sequence[str], random.Random], list[int]]
    if isinstance(note, Order):
        written, answers, entry, shuffle = note.items, note.items, InputMode.ORDER, _shuffle_items
        answer = "\n".join(f"{place}. {item}" for place, item in enumerate(answers, 1))
    else:
        written, shuffle = note.choices, _shuffle_choices
        answers = tuple(dict.fromkeys(note.answers))
        entry = InputMode.PICK_SEVERAL if answers[1:] else InputMode.PICK_ONE
        answer = "\n".join(f"- {text}" for text in answers) if answers[1:] else "".join(answers)
    if not answers or not set(answers) <= set(written):
        raise UserError("the answer is not among the options.")
    order = draw.get("order", ()) if draw else shuffle(written, rng)
    if sorted(order) != list(range(len(written))):
        raise UserError("the card has changed since its options were shuffled.")
    options = tuple(written[place] for place in order)
    marker = OptionMarker(options, answers, entry)
    return Question(
        prompt=note.question,
        answer=answer,
        entry=entry,
        marker=marker,
        instruction=INSTRUCTIONS[entry].on_paper,
        options=options,
        model_input=marker.model_input(),
        draw={"order": list(order)},
    )


def _shuffle_choices(choices: Sequence[str], rng: random.Random) -> list[int]:
    """The places in `choices` of the options to show."""
    written = list(range(len(choices)))
    free = [place for place in written if not _SUMS_UP.search(choices[place])]
    if (
        {choice.casefold() for choice in choices} in PAIRS
        or free != written[: len(free)]
        or any(map(_NAMES_OTHERS.fullmatch, choices))
    ):
        return written
    return _numbers_in_place(choices, rng.sample(free, len(free)) + written[len(free) :])


def _shuffle_items(items: Sequence[str], rng: random.Random) -> list[int]:
    """Never the right order, where there is another."""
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
