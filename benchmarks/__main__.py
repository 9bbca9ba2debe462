"""Times every wait beside Anki's engine and beside the floor, in one run.

python -m benchmarks FOLDER [--only waits kinds engine indexing growth pictures]

The collections are built in FOLDER, which takes a few minutes and 2 GB, and are kept for the day.
"""

import argparse
import compileall
import platform
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import anki.buildinfo
import anki.collection

import swotup
from benchmarks import growth, indexing, kinds, pictures, terminal_waits
from benchmarks.large_collection import build
from swotup import Collection

SMALL, LARGE = 1000, 100_000
STARTS = 15
KEYS = 200
ROUNDS = 9
WORDS = ("entropy", "membrane", "protein", "treaty", "energy", "theory", "acid", "force", "cell")


def row(label: str, ours: float, theirs: float, unit: str) -> None:
    print(f"  {label:46}{ours:9.1f}{theirs:9.1f} {unit:3}{ours / theirs:7.2f}", flush=True)


@contextmanager
def copy_of(home: Path) -> Iterator[Path]:
    """Indexed, and with the day's backup made: the state in which most sittings begin."""
    with TemporaryDirectory(dir=home.parent) as scratch:
        copy = Path(shutil.copytree(home, Path(scratch, "home")))
        with Collection(copy) as collection:
            collection.change_settings(new_cards_per_day=2 * KEYS)
            collection.background.back_up_daily()
        yield copy


def waits(folder: Path) -> None:
    course = folder / "course" / "home"
    course.mkdir(parents=True, exist_ok=True)
    homes = {f"{n:,} cards": build(folder / str(n), n).home for n in (SMALL, LARGE)}
    for name, original in {"the bundled course": course, **homes}.items():
        print(f"{f'In a terminal, {name}':48}{'swotup':>9}{'floor':>9}{'ratio':>11}")
        with copy_of(original) as home:
            starts = [
                (
                    terminal_waits.start_seconds(terminal_waits.SWOTUP, home, "All decks"),
                    terminal_waits.start_seconds(terminal_waits.FLOOR, home, "ready"),
                )
                for _ in range(STARTS)
            ]
            floor, floor_memory = terminal_waits.floor_keys(home, KEYS)
            grades, reveals, memory = terminal_waits.study(home, KEYS)
            shutil.rmtree(home / "backups")
            (home / "decks" / "edited.yaml").write_text("le café: the coffee\n", encoding="utf-8")
            *_, first_memory = terminal_waits.study(home, KEYS // 5)
        row(
            "Start to the home screen", *(median(s) * 1000 for s in zip(*starts, strict=True)), "ms"
        )
        row("Peak memory while studying", memory, floor_memory, "MB")
        row("The same, with a deck to read and a backup", first_memory, floor_memory, "MB")
        for label, keys in (
            ("Grade key to the next card", grades),
            ("Showing the answer", reveals),
        ):
            row(f"{label}, median", median(keys) * 1000, median(floor) * 1000, "ms")
            row(
                f"{label}, 99th percentile",
                *(quantiles(k, n=100)[98] * 1000 for k in (keys, floor)),
                "ms",
            )


def engine(folder: Path) -> None:
    for cards in (SMALL, LARGE):
        pair = build(folder / str(cards), cards)
        print(f"{f'Through Python, {cards:,} cards':48}{'swotup':>9}{'Anki':>9}{'ratio':>11}")
        with copy_of(pair.home) as home, Collection(home) as ours:
            twin = shutil.copy(pair.anki, home.parent)
            with closing(anki.collection.Collection(twin)) as theirs:
                _compare(ours, theirs)


def _compare(ours: Collection, theirs: anki.collection.Collection) -> None:
    def due_counts(_: int) -> object:
        overview = ours.overview()
        return [overview.listed([deck]) for deck in ours.library.decks.values()]

    def our_answer(_: int) -> object:
        session.grade(3)
        return session.next()

    def their_answer(_: int) -> object:
        theirs.sched.answerCard(current.pop(), 3)
        current.append(theirs.sched.getCard())
        return current[0].question()

    session = ours.study()
    session.next()
    theirs.decks.select(
        max(theirs.sched.deck_due_tree().children, key=lambda d: d.review_count).deck_id
    )
    current = [theirs.sched.getCard()]
    jobs = {
        "Due counts for all decks": (due_counts, lambda _: theirs.sched.deck_due_tree()),
        "Search for a word": (lambda n: ours.find(WORDS[n]), lambda n: theirs.find_cards(WORDS[n])),
        "Statistics": (
            lambda _: ours.statistics(),
            lambda _: theirs._backend.graphs(search="", days=365),
        ),
        "Save a grade, and get the next card": (our_answer, their_answer),
    }
    for label, both in jobs.items():
        runs = [[_milliseconds(job, turn) for job in both] for turn in range(ROUNDS)]
        row(label, *map(median, zip(*runs, strict=True)), "ms")


def _milliseconds(job: Callable[[int], object], turn: int) -> float:
    clock = time.process_time if terminal_waits.ON_CPU else time.perf_counter
    started = clock()
    job(turn)
    return (clock() - started) * 1000


PARTS = {
    "waits": waits,
    "kinds": kinds.main,
    "engine": engine,
    "indexing": lambda folder: indexing.main(folder / str(LARGE), LARGE),
    "growth": growth.main,
    "pictures": pictures.main,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    # As installing does; otherwise each start may compile the source again.
    compileall.compile_dir(Path(swotup.__file__).parent, quiet=1)
    print(
        f"Python {platform.python_version()}, {platform.platform()}, Anki {anki.buildinfo.version}"
    )
    for part in arguments.only:
        PARTS[part](arguments.folder.resolve())
