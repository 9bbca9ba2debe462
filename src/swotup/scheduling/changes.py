"""Works out from a card's events whether its text has changed since it was studied.

No event says "changed". The log says which wording was studied, and each computer compares that
with the text that it has now. So an edit counts once however many computers see it, and an edit
that is taken back leaves no trace.
"""

from collections.abc import Sequence
from typing import NamedTuple

from swotup.model.card import Change
from swotup.model.clock import DayNumber
from swotup.model.events import Accepted, Edited, Event, Review, ScheduleImported
from swotup.model.review_records import CardLog
from swotup.model.wording import Wording, earlier_text
from swotup.scheduling.replay import without_undone


class Studied(NamedTuple):
    wording: Wording | None
    """The latest that was studied or accepted, if the log tells."""
    outdated: set[Wording]
    """Earlier ones. A computer that still has one of them is waiting for the newer deck."""
    day: DayNumber
    """Of the latest review or edit."""


def may_tell_wording(log: CardLog) -> bool:
    """Says, without unpacking the reviews, whether `studied` could find a wording."""
    return any('"wording"' in row.extras for row in log.rows) or any(
        isinstance(event.body, Edited | Accepted) for event in log.others
    )


def studied(events: Sequence[Event]) -> Studied:
    """Returns what a card's events say about the wordings that the student knows."""
    known: Wording | None = None
    outdated: set[Wording] = set()
    day = 0
    for event in without_undone(events):
        body = event.body
        if isinstance(body, Edited) and day:
            # Imported reviews, and those of the first release, do not say what they were of.
            known = known or body.before
            if body.before not in outdated:
                outdated.discard(body.after)  # The deck went back, rather than caught up.
            day = event.day
        elif isinstance(body, Review | Accepted | ScheduleImported):
            day = event.day
            if not isinstance(body, ScheduleImported) and body.wording:
                if known:
                    outdated.add(known)
                known = body.wording
                outdated.discard(known)
    return Studied(known, outdated, day)


def find_change(known: Studied, present: Wording) -> Change | None:
    """Returns how the present wording differs from the one studied, if it does in earnest."""
    if known.wording is None or present in known.outdated:
        return None
    earlier = earlier_text(known.wording, present)
    return Change(earlier, known.day) if earlier else None
