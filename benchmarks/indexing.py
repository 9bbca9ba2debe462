"""Times the first indexing against Anki's CSV import, and the start after editing one deck.

python -m benchmarks.indexing FOLDER [--cards N]
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.large_collection import build
from benchmarks.made_up_decks import MadeUpNote, Writer, as_yaml
from benchmarks.terminal_waits import SWOTUP, start_seconds
from swotup.services.library import discovery

Decks = dict[str, list[MadeUpNote]]

EDITED_CARDS = 1000
ROUNDS = 5

# In a process of its own, so that the time includes all that indexing has to import.
_OPEN = """
import sys, time
from swotup import Collection
started = time.perf_counter()
with Collection(sys.argv[1]) as collection:
    print(time.perf_counter() - started, sum(deck.cards for deck in collection.decks("made-up")))
"""


def mixed_decks(cards: int, seed: int = 2) -> Decks:
    """Decks of about 500 cards, of six kinds."""
    return dict(Writer(Random(seed)).decks(cards))


def one_plain_deck(cards: int, seed: int = 2) -> Decks:
    """Questions and answers, and nothing else."""
    notes = (note for deck in mixed_decks(2 * cards, seed).values() for note in deck)
    sides = [note.anki_fields for note in notes if note.anki_type == "Basic"][:cards]
    return {
        "plain": [
            MadeUpNote({"question": q, "answer": a}, [], "Basic", (q, a), 1) for q, a in sides
        ]
    }


def first_indexing_seconds(decks: Decks) -> tuple[float, float]:
    """For swotup to open a new home that holds the decks, and for Anki to import them as CSV."""
    cards = sum(note.cards for notes in decks.values() for note in notes)
    with TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        for name, notes in decks.items():
            _write(home / "decks" / "made-up" / f"{name}.yaml", as_yaml(name, notes))
        seconds, found = subprocess.check_output([sys.executable, "-c", _OPEN, home]).split()
        assert int(found) == cards
        return float(seconds), _anki_import_seconds(Path(scratch), decks, cards)


def _anki_import_seconds(folder: Path, decks: Decks, cards: int) -> float:
    import anki.collection

    table = folder / "notes.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        file.write("#separator:comma\n#html:true\n#notetype column:1\n#deck column:2\n")
        file.write("#tags column:3\n")
        csv.writer(file).writerows(
            (note.anki_type, name.replace("/", "::"), " ".join(note.tags), *note.anki_fields)
            for name, notes in decks.items()
            for note in notes
        )
    collection = anki.collection.Collection(str(folder / "collection.anki2"))
    started = time.perf_counter()
    metadata = collection.get_csv_metadata(str(table), None)
    collection.import_csv(anki.collection.ImportCsvRequest(path=str(table), metadata=metadata))
    seconds = time.perf_counter() - started
    assert collection.card_count() >= 0.99 * cards  # It leaves out a repeated question.
    collection.close()
    return seconds


def start_after_edit_seconds(home: Path, rounds: int = ROUNDS) -> dict[str, float]:
    """By kind of edit: how much longer the start to the home screen takes. `home` is copied."""
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(home, Path(scratch, "home")))
        return {
            f"{edit_name}, {deck_name}": median(
                _extra_seconds(copy, text, edit, turn) for turn in range(rounds)
            )
            for deck_name, text in _decks_to_edit()
            for edit_name, edit in _EDITS.items()
        }


def _decks_to_edit() -> Iterator[tuple[str, str]]:
    notes = [note for deck in mixed_decks(EDITED_CARDS, seed=3).values() for note in deck]
    yield "six kinds", as_yaml("edited", notes)
    lines = (line for _, path in discovery.decks_at(discovery.BUNDLED) for line in _lines(path))
    solvers = sorted(
        {line.split()[-1] for line in lines if line.lstrip(" -").startswith("solver:")}
    )
    drills = [MadeUpNote({"solver": name}, [], "", ("", ""), 1) for name in solvers]
    yield "with solver cards", as_yaml("edited", notes[: -len(drills)] + drills)


def _lines(path: str) -> list[str]:
    return Path(path).read_text(encoding="utf-8").splitlines()


def _new_card(turn: int) -> str:
    return f"  - question: What comes after {turn}?\n    answer: It is {turn + 1}.\n"


_EDITS: dict[str, Callable[[str, int], str]] = {
    "reworded": lambda text, turn: text.replace("?\n    answer", f", case {turn}?\n    answer", 1),
    "appended": lambda text, turn: text + _new_card(turn),
    "inserted at the top": lambda text, turn: text.replace(
        "cards:\n", "cards:\n" + _new_card(turn)
    ),
}


def _extra_seconds(home: Path, text: str, edit: Callable[[str, int], str], turn: int) -> float:
    def start() -> float:
        return start_seconds(SWOTUP, home, "All decks")

    path = home / "decks" / "edited.yaml"
    _write(path, text)
    start()
    usual = start()
    _write(path, edit(text, turn))
    return start() - usual


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    # A file that has only just changed is read again at each start.
    earlier = time.time() - 60
    os.utime(path, (earlier, earlier))


def main(folder: Path, cards: int) -> None:
    print(f"{'First indexing, seconds':44}{'swotup':>8}{'Anki':>8}{'ratio':>7}")
    for make in (mixed_decks, one_plain_deck):
        decks = make(cards)
        runs = [first_indexing_seconds(decks) for _ in range(3)]
        ours, theirs = map(median, zip(*runs, strict=True))
        print(f"{make.__name__.replace('_', ' '):44}{ours:8.2f}{theirs:8.2f}{ours / theirs:7.2f}")
    print("Start after an edit, seconds more than usual")
    for label, seconds in start_after_edit_seconds(build(folder, cards).home).items():
        print(f"{label:44}{seconds:8.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cards", type=int, default=100_000)
    main(**vars(parser.parse_args()))
