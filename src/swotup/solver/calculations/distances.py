"""Methods that go by distance: nearest neighbours and k-means."""

from collections import Counter
from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import MAX_VALUES, choice, count, names, rows, vector
from swotup.solver.notation import MarkdownTable, each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, same_length, single

POINTS = rows("a row for each point, or a list of points on a line")


def _coordinates(points: Array) -> dict[str, Any]:
    """Returns the columns of a table of numbered points."""
    columns = {f"$x_{{{j}}}$": column for j, column in enumerate(points.T, 1)}
    return {"Point": range(1, len(points) + 1), **columns}


def _comparable(distances: Array) -> Array:
    """Returns the distances without rounding noise, so that equal ones tie."""
    return (distances / (distances.max() or 1)).round(13)


def _width(d: Sampler, *inputs: str) -> int:
    """Returns the number of coordinates of the first named input that is fixed, or else 2."""
    fixed = [np.array(d.fixed[name]) for name in inputs if d.has(name)]
    return fixed[0][0].size if fixed else 2


def _draw_neighbours(d: Sampler) -> Drawn:
    m = d.size(5, 6, "points", "labels", "targets")
    n = len(d.fixed["x"]) if d.has("x") else _width(d, "points")
    drawn = {"points": d.matrix(m, n, 1, 9), "x": d.numbers(n, 2, 8), "k": 3}
    if d.asks("mean"):
        return {**drawn, "targets": d.distinct(m, 2, 30)}
    if d.asks("class"):
        return {**drawn, "labels": [("red", "blue")[label] for label in d.labels(m)]}
    return drawn


def _vote(w: WorkedSolution, labels: list[str], order: Array, k: int) -> None:
    votes = Counter(labels[i] for i in order[:k])
    (winner, most), *others = votes.most_common()
    tally = ", ".join(f"{n} for {label}" for label, n in votes.most_common())
    w.note("The neighbours vote: @.", tally, only="class")
    if others and others[0][1] == most:
        w.caveat("The vote is tied; the tied class with the nearest point is taken.", only="class")
    w.answer("class", "Class", winner)
    nearest = labels[order[0]]
    message = f"That is the class of the nearest point alone. All {k} neighbours vote."
    w.mistake("nearest point only", message, nearest, when=nearest != winner)


@calculation(
    _draw_neighbours,
    "points=[[1,1],[2,3],[5,4],[6,7]] x=3,3 k=3 labels=A,B,A,B",
    "points=1,2,4,8 x=3.5 k=2 targets=10,14,20,31",
    asks={
        "class": "its class, by a vote of the k = <k> nearest neighbours",
        "mean": "its prediction: the mean target of the k = <k> nearest neighbours",
        "neighbours": "the numbers of its k = <k> nearest points, nearest first",
        "distances": "its distance from each point",
    },
    points=POINTS,
    x=vector("the new point"),
    k=count("the number of neighbours", 1),
    labels=names("for a vote: each point's class"),
    targets=vector("for regression: each point's target"),
    metric=choice("euclidean", "manhattan"),
)
def k_nearest_neighbours(
    w: WorkedSolution,
    points: Array,
    x: Array,
    k: int,
    labels: list[str] | None = None,
    targets: Array | None = None,
    metric: str = "euclidean",
) -> None:
    """kNN: distances, the vote and the mean"""
    points = points.reshape(len(points), -1)
    m, n = points.shape
    need(len(x) == n, f"x has length {len(x)}, but each of the points has length {n}.")
    need(k <= m, f"k is {k}, but there are only {m} points.")
    columns = _coordinates(points)
    if labels is not None:
        same_length(points=points, labels=labels)
        columns["Class"] = labels
    if targets is not None:
        same_length(points=points, targets=targets)
        columns["Target"] = targets
    w.given("@", MarkdownTable(columns))
    w.given("A new point is $x = @$. Use the @ distance.", x, metric.title())
    gaps = points - x
    squares, blocks = (gaps**2).sum(1), np.abs(gaps).sum(1)
    euclidean = metric == "euclidean"
    distances, other = (np.sqrt(squares), blocks) if euclidean else (blocks, np.sqrt(squares))
    formula, term = (r"d = \sqrt{@}", "(@ - @)^2") if euclidean else ("d = @", "|@ - @|")
    for i, point in enumerate(points):
        w.step(f"Point {i + 1}", distances[i], formula, total(term, point, x))
    w.answer("distances", "Distances", distances)
    message = f"That follows from the {'Manhattan' if euclidean else 'Euclidean'} distance."
    metric_slip = ("other metric", message)
    w.mistake(*metric_slip, other, when=n > 1)
    w.mistake("root left out", "Take the root of each sum of squares.", squares, when=euclidean)
    ranks = _comparable(distances)
    order = ranks.argsort(kind="stable")
    nearest, rivals = order[:k], _comparable(other).argsort(kind="stable")[:k]
    ties = np.diff(ranks[order[: k + 1]]) == 0
    if ties.any():
        only = "" if k < m and ties[-1] else "neighbours"
        w.caveat("Some points are equally near; the earlier one comes first.", only=only)
    w.answer("neighbours", "Nearest points", nearest + 1, whole=True, also="class mean")
    w.mistake(*metric_slip, rivals + 1, when=(rivals != nearest).any())
    if labels is not None:
        _vote(w, labels, order, k)
    if targets is not None:
        near = targets[nearest]
        w.answer("mean", "Mean target", near.mean(), "(@) / @", total("@", near), k)
        message = f"Average the {k} nearest targets, not all of them."
        w.mistake("all points averaged", message, targets.mean(), when=k < m)
        w.mistake("nearest point only", f"Average all {k} neighbours.", near[0], when=k > 1)


def _draw_clusters(d: Sampler) -> Drawn:
    n = _width(d, "points", "centroids")
    points = d.shuffled(d.matrix(d.integer(2, 3), n, 1, 5) + d.matrix(3, n, 4, 9))
    return {"points": points, "centroids": [d.numbers(n, 1, 5), d.numbers(n, 4, 9)]}


@calculation(
    _draw_clusters,
    "points=[[1,1],[2,1],[4,3],[5,4]] centroids=[[1,1],[3,3]]",
    "points=1,2,6,9,10 centroids=2,7",
    asks={
        "centroids": "the centroids after one step of k-means, row by row",
        "clusters": "the number of the centroid that each point is assigned to",
        "inertia": "the inertia of these clusters once the centroids have moved",
    },
    points=POINTS,
    centroids=rows("the present centroids, written as the points are"),
)
def k_means_step(w: WorkedSolution, points: Array, centroids: Array) -> None:
    """One step of k-means: assign, then move"""
    points, centroids = points.reshape(len(points), -1), centroids.reshape(len(centroids), -1)
    m, n = points.shape
    need(centroids.shape[1] == n, f"centroids needs rows of length {n}, as the points have.")
    need(m * len(centroids) <= 10 * MAX_VALUES, "that is too many distances to show. Use fewer.")
    w.given("@", MarkdownTable(_coordinates(points)))
    listed = each(r"c_{@} = @", range(1, len(centroids) + 1), list(map(single, centroids)))
    w.given("The centroids are $@$. Distance is Euclidean.", listed)
    w.given("Inertia is the sum of squared distances to each point's centroid.", only="inertia")
    squares = ((points[:, None] - centroids) ** 2).sum(2)
    columns = {f"To $c_{{{k}}}$": column for k, column in enumerate(squares.T, 1)}
    w.note("Squared distances:\n\n@", MarkdownTable({"Point": range(1, m + 1), **columns}))
    ranks = _comparable(squares)
    chosen = ranks.argmin(1)
    if (ranks == ranks.min(1, keepdims=True)).sum() > m:
        w.caveat("A point is equally near to two centroids; it joins the first.")
    w.answer("clusters", "Nearest centroids", chosen + 1, whole=True, also="centroids inertia")
    w.mistake("counted from 0", "Count the centroids from 1.", chosen)
    moved, with_old = centroids.copy(), centroids.copy()
    for k, old in enumerate(centroids):
        members = points[chosen == k]
        if not len(members):
            w.caveat(f"Centroid {k + 1} has no points, and stays where it is.")
            continue
        w.too_easy_if(len(members) == 1)
        moved[k], with_old[k] = members.mean(0), np.vstack([members, old]).mean(0)
        terms = total("@", list(map(single, members)))
        w.step(f"Centroid {k + 1}", single(moved[k]), "(@) / @", terms, len(members))
    shape = (-1,) if n == 1 else moved.shape
    w.answer("centroids", "New centroids", moved.reshape(shape), "c")
    message = "Average the cluster's points only. The old centroid is not one of them."
    w.mistake("old centroid averaged in", message, with_old.reshape(shape))
    after = w.step("Squared distances now", ((points - w.carry(moved)[chosen]) ** 2).sum(1), "d^2")
    w.answer("inertia", "Inertia", after.sum(), "@", total("@", after))
    message = "That is the inertia around the old centroids. Move them first."
    w.mistake("old centroids used", message, squares.min(1).sum())
    w.mistake("distances not squared", "Add the squared distances.", np.sqrt(after).sum())
    w.mistake("mean for sum", "That is the mean. Inertia is the sum.", after.mean())
