import shutil
from zipfile import ZipFile

import pytest

from tests.support.studying import flashcards

COMMANDS = {
    "out.apkg": ("export", "d"),
    "out.csv": ("export", "d"),
    "out.md": ("quiz", "d", "--paper"),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_only_an_untouched_export_is_overwritten_without_force(cli, write_deck, tmp_path, name):
    write_deck("d", flashcards(2))
    path, command = tmp_path / name, COMMANDS[name]
    path.write_text("my own work")
    assert "--force" in cli(*command, path).stderr
    assert path.read_text() == "my own work"
    assert cli(*command, path, "--force").exit_code == 0
    assert cli(*command, path).exit_code == 0
    # As if another computer, or an earlier release, had exported it.
    assert cli(*command, shutil.copy(path, path.with_stem("elsewhere"))).exit_code == 0
    path.write_bytes(path.read_bytes() + b"my notes")
    assert "has changed since" in cli(*command, path).stderr
    assert path.read_bytes().endswith(b"my notes")


def test_a_package_of_other_notes_is_not_overwritten(cli, write_deck, tmp_path):
    write_deck("d", flashcards(2))
    cli("export", "d", tmp_path / "ours.apkg")
    with ZipFile(tmp_path / "ours.apkg") as ours, ZipFile(tmp_path / "other.apkg", "w") as other:
        other.writestr(
            "collection.anki2", ours.read("collection.anki2").replace(b"swotup:", b"f3Kq9x:")
        )
    assert "was not written by swotup" in cli("export", "d", tmp_path / "other.apkg").stderr
