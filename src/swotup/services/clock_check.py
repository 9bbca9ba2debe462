"""Keeps the cached states in step with the clock, for cards with reviews dated in the future."""

from swotup.model.formatting import plural
from swotup.services.event_log import MISDATED_KEY, EventLog
from swotup.storage import meta, recent
from swotup.storage.database import Database


def follow_clock(database: Database, log: EventLog) -> None:
    """Replays the cards whose reviews are in the future, or were when they were last replayed."""
    today = log.today()
    with database.read() as transaction:
        replayed_on = int(meta.get(transaction, MISDATED_KEY) or 0)
        if replayed_on == today or not (replayed_on or recent.reviewed_ahead(transaction, today)):
            return
    with database.write() as transaction:
        log.replay(
            transaction, recent.reviewed_ahead(transaction, min(replayed_on or today, today))
        )
        remain = recent.reviewed_ahead(transaction, today)
        meta.put(transaction, MISDATED_KEY, str(today) if remain else "")


def clock_notice(database: Database, log: EventLog) -> str:
    """Returns a notice on the cards that came back because of the clock; empty if none did."""
    with database.read() as transaction:
        count = recent.count_last_reviewed_ahead(transaction, log.today())
    if not count:
        return ""
    return (
        f"Check the clock: {plural(count, 'card')} last studied in the future came back today.\n"
        "If today's date is wrong, correct it: nothing is lost."
    )
