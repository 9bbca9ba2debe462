"""Keeps FSRS's weights fitted to the student as the log grows."""

from swotup.model.events import Fitted
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS
from swotup.services.exams.exams import upcoming
from swotup.services.scheduler import current_weights
from swotup.services.store import Store
from swotup.storage import meta, planning, sync
lazy from swotup.scheduling.planner.fitting import fit_weights

_TRIED_AT = "events at the last fit"
_LEAST_NEW_EVENTS = 100
_GROWTH = 1.2
_MOST_CARDS = 2000


def optimize_fsrs(store: Store) -> bool:
    """Quick unless a fit is due, and says whether the weights changed."""
    if store.settings.scheduler != "fsrs" and not upcoming(store):
        return False
    with store.database.read() as transaction:
        size = sync.last_seq(transaction)
        if size < int(meta.get(transaction, _TRIED_AT) or 0) * _GROWTH + _LEAST_NEW_EVENTS:
            return False
        histories = planning.sample_histories(transaction, _MOST_CARDS)

    weights = fit_weights(histories) or DEFAULT_WEIGHTS
    with store.database.write() as transaction:
        meta.put(transaction, _TRIED_AT, str(size))
        if weights == current_weights(transaction):
            return False
        store.log.record(transaction, [("weights", Fitted(weights))])
    store.rebuild_if_stale()
    return True
