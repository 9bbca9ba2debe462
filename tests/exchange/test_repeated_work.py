"""What an import or an export leaves undone because it was done before."""

import pytest

from swotup.exchange.anki import notes
from swotup.services.backup.create import list_backups
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file
from tests.exchange.anki_oracle import PNG


@pytest.fixture
def package(anki):
    anki.col.media.write_data("cell.png", PNG)
    anki.add("Basic", '<b>Cell</b> <img src="cell.png">', "unit", deck="Bio")
    anki.add("Basic", "ATP", "energy", deck="Bio")
    anki.answer(anki.cards()[0], 3)
    return anki.export()


def reasons(collection):
    return [backup.reason for backup in list_backups(collection.home.backups)]


def test_the_same_package_again_is_reported_as_by_a_full_import(live, package):
    import_file(live, package)
    repeated = import_file(live, package)
    assert (repeated.already, repeated.cards, reasons(live)) == (2, 0, [])
    assert repeated == import_file(live, package.rename(package.with_stem("copy")))


def test_the_same_package_brings_back_what_has_gone_since(live, package):
    import_file(live, package, skip={1})
    assert import_file(live, package).cards == 1
    (live.home.decks / "media" / "cell.png").unlink()
    assert import_file(live, package).media == 1
    (live.home.decks / "Bio.yaml").unlink()
    assert import_file(live, package).cards == 2
    assert import_file(live, package, "Other").cards == 2


def test_an_unedited_note_is_exported_with_its_picture_unrendered(live, package, monkeypatch):
    import_file(live, package)
    monkeypatch.delattr(notes.NoteRenderer, "render")
    report = export_decks(live, "Bio", package.with_stem("back"))
    assert (report.cards, report.media, report.left_out) == (2, 1, [])


def test_the_backup_before_an_import_is_that_of_the_day(live, package):
    import_file(live, package)
    import_file(live, package, "Other")
    live.background.back_up_daily()
    assert reasons(live) == ["before-import"]
