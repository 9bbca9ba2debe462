import subprocess
import sys

import pytest

HOME_SCREEN = """
import asyncio, sys
import swotup.cli.main
from swotup import Collection
from swotup.tui.app import SwotupApp
from swotup.tui.screens.home import HomeScreen

async def main():
    with Collection(sync=False) as collection:
        app = SwotupApp(collection, HomeScreen)
        app.set_timer = lambda *arguments, **options: None  # What loads later starts from a timer.
        async with app.run_test() as pilot:
            await pilot.pause()
            print(*sys.modules, file=sys.__stdout__)

asyncio.run(main())
"""
HELP = """
import sys
from swotup.cli.main import swotup
swotup(["--help"], standalone_mode=False)
print(*sys.modules)
"""
LIBRARIES_AT_START = {
    "click", "cython_runtime", "msgspec", "platformdirs", "rich", "sqlalchemy", "swotup",
    "textual", "typing_extensions",
}  # fmt: skip
LOADED_LATER = (
    "swotup.deckfile.read", "swotup.deckfile.identity", "swotup.display.latex", "swotup.exchange",
    "swotup.questions", "swotup.scheduling.planner", "swotup.solver", "swotup.tui.screens.study",
    "multiprocessing",
)  # fmt: skip


def loaded_by(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


@pytest.fixture
def indexed_home(course, collection):
    """The course has been read, as on every start but the first."""


def test_the_home_screen_loads_only_what_it_draws_with(indexed_home):
    modules = loaded_by(HOME_SCREEN)
    packages = {name.partition(".")[0] for name in modules if not name.startswith("_")}
    assert "swotup.tui.screens.home" in modules
    assert packages - sys.stdlib_module_names <= LIBRARIES_AT_START
    assert [name for name in modules if name.startswith(LOADED_LATER)] == []


def test_help_loads_neither_the_database_nor_the_screens():
    assert not {"sqlalchemy", "textual", "msgspec"} & set(loaded_by(HELP))
