"""Prints the mean recall on exam day, by way of studying: python -m benchmarks.planning"""

import math
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

import click

from benchmarks.planning.case import Case
from benchmarks.planning.product import Product
from benchmarks.planning.rivals import Anki, Expert
from swotup.services.library import discovery

TARGETS = {
    Case("default", 12.5): 88.0,
    Case("default", 35.6): 98.0,
    Case("varied", 35.6): 94.0,
    Case("ACT-R", 71.1): 83.0,
}
VARIATIONS = [
    varied
    for case in (Case("default", 12.5), Case("varied", 35.6), Case("ACT-R", 71.1))
    for varied in (
        case._replace(days=7),
        case._replace(days=14),
        case._replace(days=60, minutes=round(case.minutes / 2, 1)),
        case._replace(skipped_share=0.2),
    )
] + [Case("half-life", 35.6, days) for days in (7, 14, 30)]
HEADINGS = (
    *("Student", "Min a day", "Days", "Anki, 20 new", "Anki, tuned", "SM-2", "Expert"),
    *("swotup", "Its estimate", "In range", "Widest", "Target"),
)


@click.command(help=__doc__)
@click.option("--seeds", default=8, show_default=True, type=click.IntRange(1))
@click.option("--variations", is_flag=True, help="Other numbers of days, and skipped days.")
@click.option("--rivals/--no-rivals", default=True, help="The rivals take most of the time.")
def main(seeds: int, variations: bool, rivals: bool) -> None:
    # Without the course, so that a change to it cannot move the figures.
    discovery.BUNDLED = Path(__file__).with_name("no-course")
    _print_row(HEADINGS)
    _print_row("---" for _ in HEADINGS)
    reached = [_compare(case, seeds, rivals) for case in (VARIATIONS if variations else TARGETS)]
    if not all(reached):
        raise SystemExit("A target was missed.")


def _compare(case: Case, seeds: int, with_rivals: bool) -> bool:
    runs = [case._replace(seed=seed) for seed in range(seeds)]
    planned = [Product(run).run() for run in runs]
    score = mean(result.score for result in planned)
    rivals = [f"{figure:.1f}" for figure in _rival_scores(runs)] if with_rivals else [""] * 4
    in_range = sum(result.low <= result.score <= result.high for result in planned)
    ours = (
        f"{score:.1f}",
        f"{mean(result.estimate for result in planned):.1f}",
        f"{in_range} of {seeds}",
        f"{max(result.high - result.low for result in planned):.0f}",
    )
    skipped = case.days - len(case.study_days())
    days = f"{case.days}, {skipped} skipped" if skipped else case.days
    _print_row([case.student, case.minutes, days, *rivals, *ours, TARGETS.get(case, "")])
    return score >= TARGETS.get(case, 0)


def _rival_scores(runs: list[Case]) -> tuple[float, ...]:
    cards, days = runs[0].cards, runs[0].days
    # New cards a day that show all in these shares of the days. The rivals get the best of them.
    paces = [math.ceil(cards / (share * days)) for share in (0.9, 0.75, 0.5, 0.2)]
    anki = [(pace, new_first) for pace in paces for new_first in (False, True)]
    expert = [(pace, math.ceil(share * days)) for pace in paces for share in (0.1, 0.33)]
    return (
        mean(Anki(run, 20, new_first=False).score() for run in runs),
        max(mean(Anki(run, *tuning).score() for run in runs) for tuning in anki),
        max(mean(Product(run, pace).run().score for run in runs) for pace in paces[1::2]),
        max(mean(Expert(run, *tuning).score() for run in runs) for tuning in expert),
    )


def _print_row(cells: Iterable[object]) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")


main()
