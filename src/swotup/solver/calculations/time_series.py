"""Time series: resampling and rolling windows."""

import re
from typing import Any

import numpy as np

from swotup.errors import UserError
from swotup.solver.aggregates import aggregate, statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import InputSpec, choice, count, names, vector
from swotup.solver.notation import MarkdownTable
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, same_length

DAY = 24 * 60
STATISTIC = choice("mean", "sum", "min", "max")
SUM_FOR_MEAN = ("sum for mean", "That is the sum. Divide it by the number of values.")


def _parse_time(time: str) -> int:
    if match := re.fullmatch(r"([0-9]{1,2})[:.]([0-5][0-9])(:00)?", time):
        return int(match[1]) * 60 + int(match[2])
    raise UserError(f'"{time}" is not a time of day. Write it like 09:15.')


def _format_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def _draw_resample(d: Sampler) -> Drawn:
    width, m = d.variant("minutes", 60, 60, 30), d.size(6, 6, "times", "values")
    start = width * (d.integer(6, 15) * 60 // width)
    # Sixths of a bin. One reading lies on an edge, and now and then the middle bin is empty.
    later = d.pick(6, 6, 6, 12) if d.asks("bins") else 6
    slots = [d.integer(1, 2), d.integer(3, 5), later, later + d.integer(1, 2), later + 4, 17]
    slots = (slots + list(range(19, m + 13)))[:m]
    times = d.fixed.get("times") or [_format_time(start + slot * width // 6) for slot in slots]
    drawn = {"times": times, "values": d.distinct(m, 2, 20), "minutes": width}
    drawn["statistic"] = d.pick("mean", "mean", "sum")
    if d.asks("value"):
        drawn["label"] = _format_time((_parse_time(d.pick(*times[:4])) // width + 1) * width)
    return drawn


@calculation(
    _draw_resample,
    "times=09:10,09:40,10:00,10:30 values=4,8,3,9 label=10:00",
    asks={
        "bins": "the <statistic> of each bin, from the first reading's to the last one's",
        "value": "the <statistic> of the bin labelled <label>",
    },
    times=names("the times of the readings, such as 09:15"),
    values=vector("the readings"),
    minutes=count("the width of a bin", 1, DAY),
    statistic=STATISTIC,
    label=InputSpec("the label of one bin, such as 10:00", text=True),
)
def resample_aggregate(
    w: WorkedSolution,
    times: list[str],
    values: Array,
    minutes: int = 60,
    statistic: str = "mean",
    label: str | None = None,
) -> None:
    """Aggregate readings in bins of time"""
    same_length(times=times, values=values)
    moments = np.array([_parse_time(time) for time in times])
    w.given("@", MarkdownTable({"Time": times, "Value": values}))
    w.given(
        "Resample into bins of @ minutes, aligned to midnight. A bin holds its start but not its "
        "end, and is labelled by its end.",
        minutes,
    )
    w.given("An empty bin gives @.", "0" if statistic == "sum" else "missing", only="bins")
    places = moments // minutes
    span = range(places.min(), places.max() + 1)
    ends = [_format_time((place + 1) * minutes) for place in span]
    wanted = None if label is None else _format_time(_parse_time(label))
    need(wanted in (None, *ends), f"no bin is labelled {wanted}. The first label is {ends[0]}.")

    def results(places: Array, statistic: str = statistic) -> list[Any]:
        return [aggregate(statistic, values[places == place]) for place in span]

    for place, end in zip(span, ends, strict=True):
        title = f"Bin {end}, from {_format_time(place * minutes)} until before {end}"
        only = "bins value" if end == wanted else "bins"
        w.step(title, *statistic_step(statistic, values[places == place]), only=only)
    right, closed, sums = results(places), results((moments - 1) // minutes), results(places, "sum")
    on_edge = ("bins closed on the right", "A reading on an edge belongs to the bin it starts.")
    w.answer("bins", "Bins", right)
    w.mistake(*on_edge, closed, when=closed != right)
    w.mistake(*SUM_FOR_MEAN, sums, when=statistic == "mean")
    if wanted:
        at = ends.index(wanted)
        w.answer("value", f"Bin {wanted}", right[at], shown=False)
        w.mistake(*on_edge, closed[at], when=closed != right)
        message = f"That is the bin that starts at {wanted}. A bin is labelled by its end."
        w.mistake("labelled by the start", message, [*right, None][at + 1], when=wanted != ends[-1])
        w.mistake(*SUM_FOR_MEAN, sums[at], when=statistic == "mean")


def _draw_rolling(d: Sampler) -> Drawn:
    window = d.variant("window", 3, 3, 2)
    m = d.size(min(window, 20) + 2, min(window, 20) + 3, "values")
    drawn = {"values": d.distinct(m, 1, 15), "window": window, "statistic": d.pick("sum", "mean")}
    return {**drawn, "row": min(d.integer(window + 1, m - 1), m)} if d.asks("entry") else drawn


@calculation(
    _draw_rolling,
    "values=3,1,4,1,5 window=3 row=4",
    asks={
        "series": "the rolling <statistic> at every row. Write `missing` where there is none",
        "entry": "the rolling <statistic> at row <row>",
    },
    values=vector("the series"),
    window=count("rows in the window", 1),
    statistic=STATISTIC,
    row=count("one row, counted from 1", 1),
)
def rolling_window(
    w: WorkedSolution, values: Array, window: int, statistic: str = "sum", row: int | None = None
) -> None:
    """A statistic over a trailing window"""
    m = len(values)
    need(window <= m, f"the window of {window} is longer than the {m} values.")
    need((row or 1) <= m, f"there is no row {row}: values has {m}.")
    w.given("@", MarkdownTable({"Row": range(1, m + 1), "Value": values}))
    w.given("A window of @ rows ends at the current row, and must be full.", window)

    def rolled(shift: int = 0, least: int = window) -> list[Any]:
        parts = (values[max(end - window, 0) : end] for end in range(1 + shift, m + 1 + shift))
        return [aggregate(statistic, part) if len(part) >= least else None for part in parts]

    if window > 1:
        early = "series entry" if row and row < window else "series"
        w.note("Before row @ the window is not full, so the result is missing.", window, only=early)
    for end in range(window, m + 1):
        only = "series entry" if end == row else "series"
        w.step(f"Row {end}", *statistic_step(statistic, values[end - window : end]), only=only)
    right = rolled()
    mistakes = [
        (
            "window centred",
            "You centred the window. It ends at its row.",
            rolled((window - 1) // 2),
        ),
        ("partial windows used", "A window that is not full gives missing.", rolled(least=1)),
        ("current row left out", "The window includes the current row.", rolled(-1)),
    ]
    w.answer("series", f"Rolling {statistic}", right)
    for name, message, wrong in mistakes:
        w.mistake(name, message, wrong, when=wrong != right)
    if row:
        w.answer("entry", f"Rolling {statistic}", right[row - 1], shown=False)
        for name, message, wrong in mistakes:
            w.mistake(name, message, wrong[row - 1], when=wrong[row - 1] != right[row - 1])
