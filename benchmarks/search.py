"""Times searches against Anki's engine, on equal collections.

python -m benchmarks.search FOLDER [--cards N]
"""

import argparse
import time
from collections.abc import Callable, Sized
from functools import partial
from pathlib import Path
from statistics import median

import anki.collection

from benchmarks.large_collection import build
from swotup import Collection

QUERIES = (
    "entropy",
    "e",
    "membr",
    "qqq",
    "энергия",
    "rate cell",
    '"of the"',
    "-the",
    "acid or force or treaty",
    "mem*ane",
    "tag:exam",
    "deck:law",
    "deck:law theory",
    "is:due",
    "is:due protein",
    "is:new",
    "is:suspended",
    "",
)
ROUNDS = 7


def timed(search: Callable[[], Sized]) -> tuple[float, int]:
    started = time.process_time()
    found = search()
    return (time.process_time() - started) * 1000, len(found)


def main(folder: Path, cards: int) -> None:
    pair = build(folder, cards)
    theirs = anki.collection.Collection(str(pair.anki))
    print(f"{'CPU ms':26}{'swotup':>8}{'Anki':>8}{'ratio':>7}{'found':>9}{'in Anki':>9}")
    with Collection(pair.home) as ours:
        for label, query, rounds in [("first of a run", QUERIES[0], 1)] + [
            (query or "all", query, ROUNDS) for query in QUERIES
        ]:
            # The bundled course has no twin in Anki.
            our_search = partial(ours.find, f"({query}) -deck:ml" if query else "-deck:ml")
            runs = [
                (*timed(our_search), *timed(partial(theirs.find_cards, query)))
                for _ in range(rounds)
            ]
            our_ms, found, their_ms, their_found = map(median, zip(*runs, strict=True))
            times = f"{our_ms:8.1f}{their_ms:8.1f}{our_ms / their_ms:7.2f}"
            print(f"{label:26}{times}{found:9,}{their_found:9,}")
    theirs.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cards", type=int, default=100_000)
    main(**vars(parser.parse_args()))
