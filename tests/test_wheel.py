import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_a_wheel_finds_its_course_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    [scripts] = site.glob("*.dist-info/entry_points.txt")
    assert "swotup = swotup.cli.main:run" in scripts.read_text()
    assert (site / "swotup/deckfile/deck.schema.json").is_file()
    printed = subprocess.check_output(
        [sys.executable, "-m", "swotup", "decks", "--json"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(site)},
    )
    decks = json.loads(printed)
    assert len(decks) == 13
    for deck in decks:
        assert Path(deck["path"]).is_relative_to(site.resolve())
        assert deck["cards"] > 20
        assert deck["problems"] == 0
