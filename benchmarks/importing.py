"""Times import and export against Anki's engine, on the same files.

python -m benchmarks.importing FOLDER [--rows N] [--cards N]
"""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import anki.collection as anki

from benchmarks.large_collection import build
from benchmarks.made_up_decks import Writer
from swotup import Collection
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file


def timed(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def write_rows(path: Path, rows: int) -> None:
    notes = (note for _, deck in Writer(Random(2)).decks(3 * rows) for note in deck)
    basic = (note.anki_fields for note in notes if note.anki_type == "Basic")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(next(basic) for _ in range(rows))


def import_in_anki(collection: anki.Collection, path: Path) -> None:
    if path.suffix == ".csv":
        metadata = collection.get_csv_metadata(str(path), anki.Delimiter.COMMA)
        collection.import_csv(anki.ImportCsvRequest(path=str(path), metadata=metadata))
    else:
        options = anki.ImportAnkiPackageOptions(with_scheduling=True)
        request = anki.ImportAnkiPackageRequest(package_path=str(path), options=options)
        collection.import_anki_package(request)
    collection.sched.get_queued_cards()


def export_from_anki(collection: anki.Collection, path: Path) -> None:
    options = anki.ExportAnkiPackageOptions(with_scheduling=True, with_media=True)
    collection.export_anki_package(out_path=str(path), options=options, limit=None)


def compare(label: str, path: Path, scratch: Path) -> None:
    """Each import is timed up to the first card to study."""
    their_file = str(scratch / f"{label}.anki2")
    with Collection(scratch / label) as ours, closing(anki.Collection(their_file)) as theirs:

        def import_here() -> None:
            import_file(ours, path, "imported")
            ours.study("imported").next()

        def row(task: str, here: Callable[[], object], there: Callable[[], object]) -> None:
            our_s, their_s = timed(here), timed(there)
            counts = f"{len(ours.find('deck:imported')):9,}{theirs.card_count():9,}"
            print(
                f"{f'{label}: {task}':20}{our_s:8.2f}{their_s:8.2f}{our_s / their_s:7.2f}{counts}"
            )

        row("import", import_here, lambda: import_in_anki(theirs, path))
        row("again", import_here, lambda: import_in_anki(theirs, path))
        row(
            "export",
            lambda: export_decks(ours, "imported", scratch / "ours.apkg"),
            lambda: export_from_anki(theirs, scratch / "theirs.apkg"),
        )


def main(folder: Path, rows: int, cards: int) -> None:
    pair = build(folder, cards)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        write_rows(scratch / "rows.csv", rows)
        with closing(anki.Collection(str(pair.anki))) as studied:
            export_from_anki(studied, scratch / "studied.apkg")
        print(f"{'CPU seconds':20}{'swotup':>8}{'Anki':>8}{'ratio':>7}{'cards':>9}{'in Anki':>9}")
        compare("CSV", scratch / "rows.csv", scratch)
        compare("Package", scratch / "studied.apkg", scratch)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=100_000, help="of the CSV file")
    parser.add_argument("--cards", type=int, default=20_000, help="of the package, with history")
    arguments = parser.parse_args()
    main(arguments.folder, arguments.rows, arguments.cards)
