"""The scheduler that the settings ask for."""

from swotup.model.settings import Settings
from swotup.scheduling.rules import Scheduler
from swotup.scheduling.sm2 import Sm2
from swotup.storage.database import Transaction


def choose(transaction: Transaction, settings: Settings) -> Scheduler:
    return Sm2(settings)
