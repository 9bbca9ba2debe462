"""Times the jobs that touch the whole history, beside an earlier release, in CPU time.

python -m benchmarks.history FOLDER CHECKOUT [--cards N]

CHECKOUT holds the earlier release's source. That release builds the home, and this one upgrades it.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory


def cpu_seconds(checkout: Path, home: Path, *arguments: object) -> float:
    """Runs `python -m ARGUMENTS` on the source in `checkout`."""
    environment = {**os.environ, "SWOTUP_HOME": str(home), "PYTHONPATH": str(checkout / "src")}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", *map(str, arguments)]
    subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def jobs(checkout: Path, original: Path) -> Iterator[tuple[str, float]]:
    with TemporaryDirectory(dir=original.parent) as name:
        home, other, shared = (Path(name, part) for part in ("home", "other", "shared"))
        shutil.copytree(original, home)
        shutil.copytree(home / "decks", other / "decks")

        def seconds(*arguments: object, at: Path = home) -> float:
            return cpu_seconds(checkout, at, "swotup", *arguments)

        yield "first start, with any upgrade, s", seconds("decks")
        yield "database, MB", (home / "swotup.db").stat().st_size / 1e6
        yield "backup, s", seconds("backup")
        yield "restore, s", seconds("restore")
        seconds("backup")
        yield "sync, sending all, s", seconds("sync", shared)
        seconds("backup", at=other)
        yield "sync, receiving all, s", seconds("sync", shared, at=other)
        yield "database that received all, MB", (other / "swotup.db").stat().st_size / 1e6
        seconds("sync", "--off")
        settings = home / "settings.toml"
        settings.write_text(settings.read_text().replace('scheduler = "sm2"', 'scheduler = "fsrs"'))
        yield "switching scheduler, s", seconds("decks")
        yield "first fit and plan, s", seconds("exam", "in 60 days", "--minutes", 30)


def main(folder: Path, checkout: Path, cards: int) -> None:
    folder, checkout = folder.resolve(), checkout.resolve()
    cpu_seconds(checkout, folder, "benchmarks.large_collection", folder, "--cards", cards)
    print(f"{'':34}{'earlier':>9}{'now':>9}{'ratio':>7}")
    runs = (jobs(source, folder / "home") for source in (checkout, Path(__file__).parents[1]))
    for (label, earlier), (_, now) in zip(*runs, strict=True):
        print(f"{label:34}{earlier:9.1f}{now:9.1f}{earlier / now:7.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--cards", type=int, default=100_000)
    main(**vars(parser.parse_args()))
