"""Times the occasional jobs through the real command, at sizes ten times apart."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_collection import build
from benchmarks.terminal_waits import SWOTUP

SIZES = (1000, 10_000, 100_000)


def _jobs(original: Path) -> Iterator[tuple[str, float]]:
    with TemporaryDirectory(dir=original.parent) as name:
        scratch = Path(name)
        home, other = shutil.copytree(original, scratch / "home"), scratch / "other"
        # One folder for all, since `export` takes one DECK.
        (home / "decks").rename(home / "all")
        (home / "decks").mkdir()
        (home / "all").rename(home / "decks" / "all")
        shutil.copytree(home / "decks", other / "decks")

        def seconds(*arguments: object, at: Path = home, lines: str = "") -> float:
            command, started = [*SWOTUP, *map(str, arguments)], time.perf_counter()
            environment = {**os.environ, "SWOTUP_HOME": str(at)}
            subprocess.run(
                command, input=lines, text=True, env=environment, capture_output=True, check=True
            )
            return time.perf_counter() - started

        seconds("decks", at=other)
        yield "start after moving every deck", seconds("decks")
        yield "decks", seconds("decks")
        yield "backup", seconds("backup")
        yield "restore", seconds("restore")
        yield "study --plain, 20 cards", seconds("study", lines="\n3\n" * 20)
        yield "quiz --plain, 20 questions", seconds("quiz", lines="\n" * 20)
        yield "stats", seconds("stats")
        yield "cards WORD", seconds("cards", "entropy")
        yield "check", seconds("check")
        yield "export, CSV", seconds("export", "all", scratch / "all.csv")
        yield "export, Anki", seconds("export", "all", scratch / "all.apkg")
        yield "sync, sending all", seconds("sync", scratch / "shared")
        yield "sync, nothing new", seconds("sync")
        seconds("backup", at=other)
        yield "sync, receiving all", seconds("sync", scratch / "shared", at=other)
        settings = home / "settings.toml"
        settings.write_text(settings.read_text().replace('scheduler = "sm2"', 'scheduler = "fsrs"'))
        yield "switching scheduler", seconds("decks")
        yield "exam, with the first plan", seconds("exam", "in 60 days", "--minutes", 30)


def main(folder: Path) -> None:
    runs = [dict(_jobs(build(folder / str(cards), cards).home)) for cards in SIZES]
    print(f"{'Whole commands, seconds':34}" + "".join(f"{cards:>9,}" for cards in SIZES))
    for label in runs[0]:
        print(f"  {label:32}" + "".join(f"{run[label]:9.2f}" for run in runs))
