"""What the readiness screen and `swotup exam` say about an exam."""

import math
import shlex
from collections.abc import Sequence

from rich.text import Text

from swotup.display.plots.charts import meter
from swotup.display.safe import clean, plain
from swotup.display.text.table import table
from swotup.model import formatting
from swotup.model.exam import MOST_MINUTES
from swotup.services.exams.readiness import Readiness, Standing

NO_EXAM = "No exam is set."

_METER_CELLS = 30
_DEFERRED = "Time is tight, so a new card that you miss returns tomorrow, not today."


def _heading(ready: Readiness) -> Text:
    exam = ready.plan.exam
    minutes = f", at {exam.minutes_per_day:g} min a day"
    return Text.assemble(plain(exam.countdown(ready.today), "bold magenta"), minutes)


def report(ready: Readiness, width: int, choice: Sequence[str]) -> list[Text]:
    """Draws an exam's countdown, today's plan, the estimated recall and a table of its decks.

    `choice` says how to get more `{minutes}`, or fewer `{decks}`, if it does not fit.
    """
    if not ready.total.cards:
        return [_heading(ready), Text("It has no cards: its decks are empty, suspended or gone.")]
    low, high, is_wide = ready.recall_range
    likely = f"Recall on exam day: likely {_percent(low)} to {_percent(high)}"
    caveat = " (the coming days' reviews narrow this)" if is_wide else ""
    return [
        _heading(ready),
        Text(f"Today: {ready.plan.summary}."),
        *([Text(_DEFERRED, "dim")] if ready.plan.defers_misses else []),
        *_shortfall(ready, choice),
        Text(),
        Text.assemble((likely, "bold"), (caveat, "dim")),
        *_estimates(ready, width),
        Text(),
        *_decks(ready, width),
    ]


def _shortfall(ready: Readiness, choice: Sequence[str]) -> list[Text]:
    if not (minutes := ready.plan.minutes_needed):
        return []
    unseen = formatting.plural(ready.total.unseen, "unseen card")
    cause = f"Learning the {unseen} takes {minutes:,} min a day."
    decks = clean("".join(f"{shlex.quote(name)} " for name in ready.plan.exam.scope))
    possible = choice if minutes <= MOST_MINUTES else choice[1:]
    return [
        Text(),
        Text.assemble(("It does not fit. ", "bold yellow"), cause),
        *(Text(f"  {way.format(decks=decks, minutes=minutes)}", "yellow") for way in possible),
    ]


def _estimates(ready: Readiness, width: int) -> list[Text]:
    rows = [("If you stop now", ready.total.recall_if_stopped, False)]
    rows += [
        (f"{minutes:g} min a day", recall, minutes == ready.plan.exam.minutes_per_day)
        for minutes, recall in ready.recall_by_minutes.items()
    ]
    cells = max(2, min(_METER_CELLS, width - 36))
    return [
        Text.assemble(
            (f"{label:>17} {_percent(recall):>4}  ", "bold" if chosen else ""),
            meter(recall, 1, cells, "green" if chosen else "blue"),
            ("  your plan" if chosen else "", "bold"),
        )
        for label, recall, chosen in rows
    ]


def _decks(ready: Readiness, width: int) -> list[Text]:
    rows = [[Text(title) for title in ("Deck", "Unseen", "Weak", "Solid", "On plan", "Stop now")]]
    if len(ready.decks) > 1:
        rows.append([plain("All", "bold"), *_cells(ready.total)])
    rows += [[plain(name), *_cells(standing)] for name, standing in ready.decks.items()]
    return table(rows, ["left"] + ["right"] * 5, width)


def _cells(standing: Standing) -> list[Text]:
    counts = ((standing.unseen, "blue"), (standing.weak, "yellow"), (standing.solid, "green"))
    return [
        *(Text.styled(f"{number:,}", colour if number else "dim") for number, colour in counts),
        Text(_percent(standing.recall_if_kept)),
        Text(_percent(standing.recall_if_stopped)),
    ]


def _percent(recall: float) -> str:
    # Rounded down, since an estimate should never promise all.
    return f"{min(math.floor(100 * recall), 99)}%"
