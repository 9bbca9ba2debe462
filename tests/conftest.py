import gc
import io
import os
import sys
from textwrap import dedent
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.support.clock import FixedClock

EXAMPLES = 60 if os.environ.get("SWOTUP_FULL_DRAWS") else 40
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=EXAMPLES
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # The oracles' libraries are loaded by now, and each garbage collection would walk them again.
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """A home of its own for every test, without the bundled course unless it asks for `course`."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SWOTUP_HOME", str(folder))
    monkeypatch.setenv("SWOTUP_AUDIO", "null")
    if "course" not in request.fixturenames:
        monkeypatch.setattr("swotup.services.library.discovery.BUNDLED", tmp_path / "no-course")
    return folder


@pytest.fixture
def course():
    """The bundled decks are in the collection."""


@pytest.fixture
def clock():
    return FixedClock()


@pytest.fixture
def write_deck(home):
    def write(name, text):
        path = home / "decks" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def collection(home, clock):
    from swotup import Collection

    with Collection(home, clock) as opened:
        yield opened


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the command in this process."""
    from swotup.cli.main import run

    def invoke(*arguments, input=""):
        monkeypatch.setattr(sys, "argv", ["swotup", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode()), "utf-8"))
        with pytest.raises(SystemExit) as stop:
            run()
        out, err = capsys.readouterr()
        return SimpleNamespace(exit_code=stop.value.code or 0, stdout=out, stderr=err)

    return invoke
