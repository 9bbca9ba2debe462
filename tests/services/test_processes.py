import multiprocessing
import os
import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile
lazy import resource

import pytest

from swotup import Collection, UserError
from swotup.deckfile.read import read_deck
from swotup.storage import migrations
from swotup.tui.screens.study import StudyScreen
from tests.support import crash_jobs
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import assert_cache_equals_replay, flashcards, sit
from tests.support.terminal import swotup_in_terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")

KILLS_A_JOB = 50 if os.environ.get("SWOTUP_FULL_DRAWS") else 20
KILLS_IN_A_ROW = 5
"""Between them nothing closes the database, so each start also meets the last crash."""

FORKSERVER = multiprocessing.get_context("forkserver")
FORKSERVER.set_forkserver_preload(["__main__", crash_jobs.__name__])


def start(job, home):
    ours, theirs = FORKSERVER.Pipe()
    process = FORKSERVER.Process(target=crash_jobs.run, args=(job, home, theirs), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def kills(job, home, in_a_row=KILLS_IN_A_ROW, times=KILLS_A_JOB):
    """Kills the job at a random moment of its work, again and again. Yields what it reported."""
    rng, round_seconds = random.Random(job.__name__), 0
    reported = []
    for kill in range(1, times + 1):
        process, pipe = start(job, home)
        reported.append(pipe.recv())
        if not round_seconds:
            # The kills must fall all through one round of the job, however fast this computer is.
            started = time.monotonic()
            reported += [pipe.recv() for _ in range(4)]
            round_seconds = (time.monotonic() - started) / 4
        time.sleep(rng.uniform(0, round_seconds))
        process.kill()
        process.join()
        with pipe, suppress(EOFError):
            while True:
                reported.append(pipe.recv())
        if kill % in_a_row == 0:
            yield reported
            reported = []


@pytest.fixture
def studied(home, clock, write_deck):
    path = write_deck("d", flashcards(8))
    with Collection(home, clock) as collection:
        sit(collection)
    return path


def reviews(collection):
    return Counter({card.id: card.state.reviews for card in collection.cards("deck:d")})


def test_every_acknowledged_answer_survives_a_kill(studied, home, clock):
    with Collection(home, clock) as collection:
        before = reviews(collection)
    for acknowledged in kills(crash_jobs.study, home):
        with Collection(home, clock) as collection:
            after = reviews(collection)
            assert after >= before + Counter(acknowledged)
            assert after.total() <= before.total() + len(acknowledged) + KILLS_IN_A_ROW
            assert_cache_equals_replay(collection)
        before = after


def test_a_kill_while_editing_leaves_a_whole_deck_and_its_history(studied, home, clock):
    for acknowledged in kills(crash_jobs.edit, home):
        file = read_deck(studied.read_bytes())
        assert (len(file.entries), file.problems) == (8, [])
        assert int(file.entries[0].note.hint) - acknowledged[-1] in (0, 1)
        with Collection(home, clock) as collection:
            assert list(reviews(collection).values()) == [1] * 8
            assert collection.cards()[0].note == file.entries[0].note


def test_a_killed_import_is_all_or_nothing(studied, home, clock):
    for acknowledged in kills(crash_jobs.import_table, home):
        with Collection(home, clock) as collection:
            decks = collection.decks("imported")
            assert {(deck.cards, deck.problems) for deck in decks} == {(5, ())}
            assert {deck.name for deck in decks} >= set(acknowledged)
            assert reviews(collection).total() == 8
        for path in home.glob("decks/imported/*.yaml"):
            path.unlink()


def test_a_killed_upgrade_from_the_first_release_loses_nothing(home, tmp_path, clock):
    with ZipFile(Path(__file__).parents[1] / "storage" / "release-0.1.0.zip") as archive:
        archive.extractall(tmp_path)
    list(kills(crash_jobs.upgrade, home, times=10))
    opened = []
    for folder in (home, *tmp_path.glob("copy-*")):
        with Collection(folder, clock) as collection:
            opened.append([(c.state, collection.history(c.id)) for c in collection.cards()])
    assert opened[1:]
    assert all(cards == opened[0] for cards in opened)


def test_a_killed_migration_loses_nothing(studied, home, clock):
    for acknowledged in kills(crash_jobs.migrate, home, in_a_row=1):
        with closing(sqlite3.connect(home / "swotup.db")) as connection:
            assert connection.execute("PRAGMA user_version").fetchone()[0] >= acknowledged[-1]
            connection.execute(f"PRAGMA user_version = {migrations.VERSION}")
            assert connection.execute(
                "SELECT sum(length(records)) / 21 FROM reviews"
            ).fetchone() == (8,)
    with Collection(home, clock) as collection:
        assert reviews(collection).total() == 8
        assert_cache_equals_replay(collection)


def test_processes_on_one_new_home_grade_each_card_once(home, clock, write_deck):
    write_deck("d", flashcards(100))
    rivals = [start(crash_jobs.race, home) for _ in range(3)]
    for _, pipe in rivals:
        pipe.send("go")
    graded = Counter(card_id for _, pipe in rivals for card_id in pipe.recv())
    with Collection(home, clock) as collection:
        assert reviews(collection) == graded
    assert list(graded.values()) == [1] * 100


def test_a_read_only_home_says_so():
    with TemporaryDirectory() as folder:
        with Collection(folder) as collection:
            (collection.home.decks / "d.yaml").write_text(flashcards(1))
            collection.library.refresh()
        collection.home.database.chmod(0o444)
        collection.home.path.chmod(0o555)
        outcome = start(crash_jobs.study_with_no_right_to_write, folder)[1].recv()
    assert isinstance(outcome, UserError)
    assert "read-only" in str(outcome)


async def test_on_a_full_disk_the_card_stays_and_the_message_says_why(collection, write_deck):
    write_deck("d", flashcards(2))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        await pilot.press("space")
        full = (collection.home.path / "swotup.db-wal").stat().st_size
        resource.setrlimit(resource.RLIMIT_FSIZE, (full, limits[1]))
        try:
            await pilot.press("3")
            await settle(pilot)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        for expected in ("Not saved", "full", "answer 0", "2 left"):
            assert expected in screen_text(pilot)
        assert reviews(collection).total() == 0
        await pilot.press("3")
        assert "question 1" in screen_text(pilot)
    assert reviews(collection).total() == 1


def test_reports_work_beside_the_screen_and_a_fault_gives_the_terminal_back(
    home, clock, write_deck
):
    write_deck("d", flashcards(2))
    with swotup_in_terminal("study", "d") as terminal:
        terminal.wait_for("question 0")
        terminal.send(" 3")
        terminal.wait_for("question 1")
        with Collection(home, clock) as beside:
            assert reviews(beside).total() == 1
        with closing(sqlite3.connect(home / "swotup.db")) as connection:
            fault = "SELECT RAISE(ABORT, 'a fault')"
            connection.execute(f"CREATE TRIGGER fault BEFORE INSERT ON reviews BEGIN {fault}; END")
        terminal.send(" 3")
        assert terminal.exit_status() == 1
    last_words = terminal.raw.rpartition(b"\x1b[?1049l")[2]
    assert b"\x1b[?25h" in last_words
    assert str(home / "error.log").encode() in last_words
    assert b"Traceback" not in terminal.raw
    assert "a fault" in (home / "error.log").read_text()


@pytest.mark.parametrize(
    ("options", "keys"), [((), " 3"), (("--plain",), "\n3\n")], ids=["screen", "plain"]
)
def test_closing_the_terminal_still_syncs_and_backs_up(
    cli, home, write_deck, tmp_path, options, keys
):
    write_deck("d", flashcards(3))
    cli("sync", tmp_path / "shared")
    with swotup_in_terminal("study", "d", *options) as terminal:
        terminal.wait_for("question 0")
        terminal.send(keys)
        terminal.wait_for("question 1")
        terminal.child.close()
    assert not (home / "error.log").exists()
    with Collection(tmp_path / "other") as other:
        assert other.sync(tmp_path / "shared").received == 1
    [backup] = home.glob("backups/*-daily.zip")
    with ZipFile(backup) as archive:
        database = archive.extract("swotup.db", tmp_path)
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT length(records) FROM reviews").fetchall() == [(21,)]


def test_a_signal_does_not_interrupt_the_last_sync_and_backup(home):
    assert start(crash_jobs.get_a_signal_while_finishing, home)[1].recv() == "finished"


SIGNAL_IN_A_FINALIZER = """
import signal, time
from swotup.cli.signals import orderly_exit

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

with orderly_exit(lambda: print("finished")):
    Doomed()
    time.sleep(30)
    print("went on")
"""


def test_a_signal_that_lands_in_a_finalizer_still_ends_the_program():
    done = subprocess.run([sys.executable, "-c", SIGNAL_IN_A_FINALIZER], capture_output=True)
    assert (done.returncode, done.stdout) == (143, b"finished\n")
