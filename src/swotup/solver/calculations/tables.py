"""Working with tables: filtering, grouping, joining and binning."""

from collections import Counter
from typing import Any

import numpy as np

from swotup.solver.aggregates import aggregate, observed, statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import choice, column, names, scalar, vector
from swotup.solver.notation import MarkdownTable, each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, same_length

GAP_AS_ZERO = ("gap counted as 0", "You counted a missing value as 0. Skip it, in the count too.")
INCLUSIVE = (">= instead of >", "A value equal to the threshold is left out: the test is >.")


def _in_order(keys: Any) -> list[str]:
    return sorted(set(keys), key=lambda key: key.zfill(40) if key.isdigit() else key.lower())


def _draw_aggregate(d: Sampler) -> Drawn:
    m = d.size(6, 7, "values", "groups")
    values = d.with_gaps(d.distinct(m, 2, 30), 1)
    drawn = {"values": values, "statistic": d.pick("mean", "mean", "mean", "sum", "median")}
    if d.asks("filtered rows"):
        seen = sorted(value for value in d.fixed.get("values", values) if value is not None)
        return {**drawn, "threshold": d.pick(*seen[1:-2] or seen or [0])}
    return {**drawn, "groups": d.shuffled([("east", "west")[row % 2] for row in range(m)])}


@calculation(
    _draw_aggregate,
    "values=4,9,?,7,12 groups=east,west,east,east,west",
    "values=4,9,?,7,12 threshold=7 statistic=sum",
    asks={
        "result": "the <statistic> of the whole Value column",
        "filtered": "the <statistic> of the values kept",
        "rows": "the number of rows kept",
        "per_group": "the <statistic> of each group, in alphabetical order",
    },
    values=column("the column"),
    statistic=choice("mean", "sum", "count", "median", "min", "max"),
    threshold=scalar("keep only the values above this"),
    groups=names("each row's group"),
)
def filter_group_aggregate(
    w: WorkedSolution,
    values: Array,
    statistic: str = "mean",
    threshold: float | None = None,
    groups: list[str] | None = None,
) -> None:
    """Filter a column, group it and aggregate it"""
    same_length(values=values, groups=groups or values)
    need(len(observed(values)), "every value is missing, so there is nothing to aggregate.")
    rows = {"Group": groups} if groups else {"Row": range(1, len(values) + 1)}
    w.given("@\n\nMissing values are skipped.", MarkdownTable({**rows, "Value": values}))
    title, whole, is_mean = statistic.title(), statistic == "count", statistic == "mean"
    kept = ~np.isnan(values)
    if threshold is None:
        w.answer("result", title, *statistic_step(statistic, values[kept]), whole=whole)
        gaps = is_mean and not kept.all()
        w.mistake(*GAP_AS_ZERO, values[kept].sum() / len(values), when=gaps)
    else:
        w.given("Keep the rows where Value > @.", threshold)
        kept, loosely, on_edge = values > threshold, values >= threshold, threshold in values
        w.note("Strictly above @: @.", threshold, values[kept] if kept.any() else "none")
        w.answer("rows", "Rows kept", int(kept.sum()), whole=True)
        w.mistake(*INCLUSIVE, loosely.sum(), when=on_edge)
        if aggregate(statistic, values[kept]) is None:
            w.caveat(f"No row is kept, so there is no {statistic}.")
            return
        w.answer("filtered", title, *statistic_step(statistic, values[kept]), whole=whole)
        w.mistake(
            *INCLUSIVE, aggregate(statistic, values[loosely]), when=on_edge and statistic != "max"
        )
    if not groups:
        return
    members = {name: np.array(groups) == name for name in _in_order(groups)}
    parts = [values[kept & member] for member in members.values()]
    results = [aggregate(statistic, part) for part in parts]
    w.mistake(
        "mean of the group means",
        "You averaged the group means. That gives small groups too much weight.",
        np.mean([result for result in results if result is not None]),
        when=is_mean and len(set(map(len, parts))) > 1,
    )
    for name, part in zip(members, parts, strict=True):
        w.step(f"Group {name}", *statistic_step(statistic, part), only="per_group")
    w.answer("per_group", f"{title} per group", results, whole=whole)
    zeroed = [np.nansum(values[member]) / member.sum() for member in members.values()]
    w.mistake(*GAP_AS_ZERO, zeroed, when=is_mean and threshold is None and not kept.all())


def _draw_join(d: Sampler) -> Drawn:
    both, twice, left, right, extra = d.shuffled(list("KLMPR"))
    sides = [
        [both, twice, twice, left, *d.pick([], [extra])],
        [both, twice, right, *d.pick([], [twice], [right], [both])],
    ]
    lists = map(sorted, d.shuffled(sides))
    return {
        "how": d.pick("inner", "outer", "left", "right"),
        **dict(zip(("left", "right"), lists, strict=True)),
    }


@calculation(
    _draw_join,
    "left=K,L,L,M right=L,L,M,P how=outer",
    asks={
        "rows": "the number of rows in their <how> join",
        "keys": "the distinct keys in their <how> join, in alphabetical order",
    },
    left=names("the left table's keys"),
    right=names("the right table's keys"),
    how=choice("inner", "outer", "left", "right"),
)
def join_row_count(
    w: WorkedSolution, left: list[str], right: list[str], how: str = "inner"
) -> None:
    """Rows and keys that survive a join"""
    w.given("Two tables have these keys, one for each row.\n\n- Left: @\n- Right: @", left, right)
    a, b = Counter(left), Counter(right)
    survivors = {"inner": a & b, "outer": a | b, "left": a, "right": b}
    other = {"left": "right", "right": "left"}.get(how, how)

    def rows(join: str) -> list[int]:
        return [max(a[key], 1) * max(b[key], 1) for key in _in_order(survivors[join])]

    kept = {"inner": "both tables", "outer": "either table"}.get(how, f"the {how} table")
    w.note("The @ join keeps the keys found in @.", how, kept)
    keys = _in_order(survivors[how])
    if not keys:
        w.caveat("The tables share no key.")
        w.answer("rows", "Rows", 0, whole=True)
        return
    swapped = ("left and right swapped", f"That is the {other} join. Keep the {how} table's rows.")
    w.answer("keys", "Keys", keys)
    w.mistake(*swapped, _in_order(survivors[other]), when=other != how)
    w.note("Each left row pairs with each right row of its key. A row with no match stays once.")
    seen = {"Left rows": [a[key] for key in keys], "Right rows": [b[key] for key in keys]}
    w.note("@", MarkdownTable({"Key": keys, **seen, "Joined rows": rows(how)}))
    w.answer("rows", "Rows", sum(rows(how)), "@", total("@", rows(how)), whole=True)
    w.mistake(*swapped, sum(rows(other)), when=other != how)
    message = "You stacked the tables. Rows with the same key pair up."
    w.mistake("lengths added", message, len(left) + len(right), when=how == "outer")
    message = "You counted each key once. A repeated key gives a row for every pair."
    w.mistake("duplicates ignored", message, len(keys))


def _draw_bins(d: Sampler) -> Drawn:
    bins = d.size(3, 3, "labels")
    edges = d.fixed.get("edges") or sorted(d.distinct(bins + 1, 0, 10 * bins + 50, 10))
    inside = round(
        d.pick(*edges[:-1] or edges) + d.integer(1, 9) / 10 * min(np.diff(edges), default=1), 6
    )
    values = [
        d.pick(*edges[1:-1] or edges),
        float(inside),
        d.pick(edges[0], edges[0], edges[-1] + 5),
    ]
    drawn = {"values": d.shuffled([*values, edges[-1]]), "edges": edges}
    return {**drawn, "labels": ["low", "mid", "high"]} if len(edges) == 4 else drawn


@calculation(
    _draw_bins,
    "values=0,20,35,90 edges=0,20,50,80 labels=low,mid,high",
    asks={"bins": "the bin of each value, in order. Write `missing` for a value in no bin"},
    values=vector("the values"),
    edges=vector("the bins' edges, rising"),
    labels=names("a name for each bin; numbered if left out"),
)
def bin_assignment(
    w: WorkedSolution, values: Array, edges: Array, labels: list[str] | None = None
) -> None:
    """The bin that each value falls in"""
    need(len(edges) > 1 and (np.diff(edges) > 0).all(), "edges needs two or more rising values.")
    bins: list[Any] = list(labels or range(1, len(edges)))
    need(len(bins) == len(edges) - 1, f"{len(edges)} edges need {len(edges) - 1} labels.")
    w.given("The edges @ make the bins @, each closed on the right only.", edges, bins)
    w.given("The values are @.", values)

    def assigned(places: Array) -> list[Any]:
        return [bins[place - 1] if 0 < place < len(edges) else None for place in places]

    places = np.searchsorted(edges, values)
    w.note("The bins: @.", each("@ is $(@,\\ @]$", bins, edges[:-1], edges[1:], joint=", "))
    w.note("@", MarkdownTable({"Value": values, "Bin": assigned(places)}))
    w.answer("bins", "Bins", assigned(places), whole=True)
    w.mistake(
        "bins closed on the left",
        "A value on an edge belongs to the bin that ends there.",
        assigned(np.searchsorted(edges, values, side="right")),
        when=set(values) & set(edges),
    )
    w.mistake(
        "lowest edge included",
        "The lowest edge is in no bin: the first bin is open on the left.",
        assigned(places + (values == edges[0])),
        when=edges[0] in values,
    )
