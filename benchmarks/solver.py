"""Times drawing and solving a question of every calculation, against the budget of 10 ms.

python -m benchmarks.solver [--draws N]
"""

import argparse
import time
from random import Random
from statistics import median

from swotup.model.notes import Solver
from swotup.questions.build import make_question
from swotup.solver import catalogue

BUDGET_MS = 10


def timed(note: Solver, rng: Random) -> float:
    started = time.thread_time()
    make_question(note, 0, rng)
    return (time.thread_time() - started) * 1000


def row(label: str, times: list[float]) -> str:
    slow = sorted(times)[len(times) * 99 // 100]
    return f"{label:30}{median(times):8.2f}{slow:8.2f}{max(times):8.2f}{slow / BUDGET_MS:12.2f}"


def main(draws: int) -> None:
    rng, everything = Random(0), []
    print(f"{'CPU ms':30}{'median':>8}{'p99':>8}{'worst':>8}{'p99/budget':>12}")
    for name, calculation in catalogue.all_calculations().items():
        notes = [Solver(solver=name, ask=ask) for ask in calculation.asks]
        timed(notes[0], rng)  # the first call pays for imports
        times = [timed(notes[draw % len(notes)], rng) for draw in range(draws)]
        everything += times
        print(row(name, times))
    print(row("all", everything))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=300)
    main(**vars(parser.parse_args()))
