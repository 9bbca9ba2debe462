"""Keeps FSRS's weights fitted to the student as the log grows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from swotup.model.events import Fitted
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS
from swotup.storage import facts, planning, sharing
from swotup.study.exams import upcoming
from swotup.study.schedulers import current_weights

if TYPE_CHECKING:
    from swotup.study.collection import Collection

_TRIED_AT = "events at the last fit"
_LEAST_NEW_EVENTS = 100
_GROWTH = 1.2
_MOST_CARDS = 2000


def refit(collection: Collection) -> bool:
    """Quick unless a fit is due, and says whether the weights changed."""
    if collection.settings.scheduler != "fsrs" and not upcoming(collection):
        return False
    with collection.database.read() as transaction:
        size = sharing.last_seq(transaction)
        if size < int(facts.get(transaction, _TRIED_AT) or 0) * _GROWTH + _LEAST_NEW_EVENTS:
            return False
        histories = planning.sample_histories(transaction, _MOST_CARDS)
    from swotup.scheduling.fitting import fit_weights

    weights = fit_weights(histories) or DEFAULT_WEIGHTS
    with collection.database.write() as transaction:
        facts.put(transaction, _TRIED_AT, str(size))
        if weights == current_weights(transaction):
            return False
        collection.log.record(transaction, [("weights", Fitted(weights))])
    collection.take_up_rules()
    return True
