"""Gives a database back the events that it lost, and has all its caches made again."""

from collections.abc import Sequence

from swotup.model.clock import Clock
from swotup.model.events import Event
from swotup.model.settings import Settings
from swotup.storage import events, index
from swotup.storage.database import Database
from swotup.study.log import Log


def lacks_any(database: Database, recent: Sequence[Event]) -> bool:
    with database.read() as transaction:
        return bool(events.unknown(transaction, recent))


def mend(
    database: Database, clock: Clock, recent: Sequence[Event], salvaged: Sequence[Event] = ()
) -> int:
    """Returns the number of events added. `salvaged` ones are trusted least."""
    log = Log(clock, Settings)
    with database.write() as transaction:
        log.append(transaction, sure := events.unknown(transaction, recent))
        rest = events.without_garbled(transaction, events.unknown(transaction, salvaged))
        log.append(transaction, rest)
        log.update_aliases(transaction)
        log.forget_rules(transaction)
        index.mark_stale(transaction)
    return len(sure) + len(rest)
