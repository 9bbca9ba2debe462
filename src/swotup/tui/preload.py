"""Loads what the student's cards need, and no more, while the first screen is being read."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from random import Random
from threading import Lock, Thread

from rich.console import Console, Group

from swotup.errors import UserError
from swotup.model.card import Card
lazy from swotup.display.text.render import warm_up
lazy from swotup.display.views.question import answered_card
lazy from swotup.questions.build import make_question

_started = Lock()


def preload(samples: Sequence[Card]) -> None:
    """Starts the thread that rehearses these cards, once in a run."""
    if _started.acquire(blocking=False):
        Thread(target=_load, args=(samples,), daemon=True).start()


def rehearse(card: Card) -> None:
    """Asks, marks and draws a card unseen, which imports all that cards like it use."""
    with suppress(UserError):
        question = make_question(card.note, card.ordinal, Random(0))
        for part in question.parts or (question,):
            if part.marker:
                part.marker.mark("unseen")
        Console(width=80).render_lines(Group(*answered_card(question, None)[0]))


def _load(samples: Sequence[Card]) -> None:
    import_module("swotup.tui.screens.study")
    warm_up()
    for card in samples:
        rehearse(card)
    # These objects live until exit; the collector's scans of them would make some keys stutter.
    gc.freeze()
    gc.set_threshold(2000)
