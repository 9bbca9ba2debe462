"""The scheduler that the settings ask for."""

from swotup.model.events import Fitted
from swotup.model.settings import Settings
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS, Fsrs, within_bounds
from swotup.scheduling.replay import without_undone
from swotup.scheduling.rules import Scheduler
from swotup.scheduling.sm2 import Sm2
from swotup.storage import events
from swotup.storage.database import Transaction


def choose_scheduler(transaction: Transaction, settings: Settings) -> Scheduler:
    if settings.scheduler == "fsrs":
        return Fsrs(current_weights(transaction), settings.desired_retention)
    return Sm2(settings)


def current_weights(transaction: Transaction) -> tuple[float, ...]:
    """Returns the FSRS weights that were fitted last, on any computer, or the defaults."""
    for event in reversed(without_undone(events.of_kind(transaction, "fitted"))):
        if isinstance(event.body, Fitted):
            return within_bounds(event.body.weights)
    return DEFAULT_WEIGHTS
