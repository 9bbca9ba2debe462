"""Times import and export against Anki's engine, on the same files.

python -m benchmarks.importing FOLDER [--rows N] [--cards N]
"""

import argparse
import csv
import shutil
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

_AROUND_WORD = ("<b>{}</b>", "<i>{}</i>", '<span style="color: rgb(255, 0, 0);">{}</span>')
_AROUND_FIELD = ("{}&nbsp;", "<div>{}</div><div><br></div>", "{}<ul><li>one</li><li>two</li></ul>")


def timed(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def write_rows(path: Path, rows: int) -> None:
    notes = (note for _, deck in Writer(Random(2)).decks(3 * rows) for note in deck)
    basic = (note.anki_fields for note in notes if note.anki_type == "Basic")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(next(basic) for _ in range(rows))


def add_html(collection: anki.Collection) -> None:
    """Gives every template and field the markup that shared decks have."""
    rng = Random(1)
    for model in collection.models.all():
        for card in model["tmpls"]:
            card["qfmt"] = f'<div style="font-size:20px">{card["qfmt"]}</div><script>go()</script>'
            card["afmt"] = f'<div class="back">{card["afmt"]}</div>'
        collection.models.update_dict(model)

    def marked_up(field: str) -> str:
        words = field.split(" ")
        if words[at := rng.randrange(len(words))].isalpha():
            words[at] = rng.choice(_AROUND_WORD).format(words[at])
        return field and rng.choice(_AROUND_FIELD).format(" ".join(words))

    notes = collection.db.all("SELECT flds, id FROM notes")
    rows = [("\x1f".join(map(marked_up, fields.split("\x1f"))), id_) for fields, id_ in notes]
    collection.db.executemany("UPDATE notes SET flds = ? WHERE id = ?", rows)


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
            lambda: export_decks(ours, "imported", scratch / f"ours-{label}.apkg"),
            lambda: export_from_anki(theirs, scratch / "theirs.apkg"),
        )
        if path.suffix == ".apkg":
            path = scratch / "theirs.apkg"
            row("newer", import_here, lambda: import_in_anki(theirs, path))


def main(folder: Path, rows: int, cards: int) -> None:
    pair = build(folder, cards)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        write_rows(scratch / "rows.csv", rows)
        with closing(anki.Collection(str(shutil.copy(pair.anki, scratch)))) as studied:
            export_from_anki(studied, scratch / "studied.apkg")
            add_html(studied)
            export_from_anki(studied, scratch / "html.apkg")
        print(f"{'CPU seconds':20}{'swotup':>8}{'Anki':>8}{'ratio':>7}{'cards':>9}{'in Anki':>9}")
        compare("CSV", scratch / "rows.csv", scratch)
        compare("Package", scratch / "studied.apkg", scratch)
        compare("HTML", scratch / "html.apkg", scratch)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=100_000, help="of the CSV file")
    parser.add_argument("--cards", type=int, default=20_000, help="of the package, with history")
    arguments = parser.parse_args()
    main(arguments.folder, arguments.rows, arguments.cards)
