"""Keeps FSRS's weights fitted to the student as the log grows."""

from swotup.model.events import Fitted
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS
from swotup.services.exam_log import standing_exams
from swotup.services.scheduler import current_weights
from swotup.services.store import Store
from swotup.storage import events, meta, planning, recent
lazy from swotup.scheduling.planner.fitting import fit_weights

_LAST_FIT_KEY = "events at the last fit"
_LEAST_NEW_EVENTS = 100
_GROWTH = 1.2
_MOST_CARDS = 2000


def optimize_fsrs(store: Store) -> bool:
    """Fits the FSRS weights if the log has grown enough, and says whether they changed."""
    with store.database.read() as transaction:
        # The exam planner uses FSRS, whichever scheduler is chosen.
        has_exam = bool(standing_exams(transaction, store.log.today()))
        if store.settings.scheduler != "fsrs" and not has_exam:
            return False
        size = events.last_seq(transaction)
        size_at_last_fit = int(meta.get(transaction, _LAST_FIT_KEY) or 0)
        if size < size_at_last_fit * _GROWTH + _LEAST_NEW_EVENTS:
            return False
        if recent.count_last_reviewed_ahead(transaction, store.log.today()):
            return False  # The clock may be behind, and weights are stored and synced.
        histories = planning.sample_histories(transaction, _MOST_CARDS)

    weights = fit_weights(histories) or DEFAULT_WEIGHTS
    with store.database.write() as transaction:
        meta.put(transaction, _LAST_FIT_KEY, str(size))
        if weights == current_weights(transaction):
            return False
        store.log.record(transaction, [("weights", Fitted(weights))])
    store.rebuild_if_stale()
    return True
