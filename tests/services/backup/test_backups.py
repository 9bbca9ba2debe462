import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from swotup import Collection, UserError
from swotup.services.backup import create
from swotup.services.exams.exams import upcoming
from swotup.storage import migrations
from swotup.storage.errors import suspect_flag_file
from tests.support.studying import assert_cache_equals_replay, flashcards, sit


def reviews(cli):
    return sum(card["reviews"] for card in json.loads(cli("cards", "--json").stdout))


def reasons(home):
    return [backup.reason for backup in create.list_backups(home / "backups")]


@pytest.fixture
def studied(cli, write_deck, home):
    """Two reviews that are in a backup, and a third that is not."""
    path = write_deck("stats/d", flashcards(4))
    cli("study", input="\n" * 4)
    cli("study", input="\n" * 2)
    assert reasons(home) == ["daily"]
    return path


def test_one_backup_a_day_of_study(home, clock, write_deck):
    write_deck("d", flashcards(9))
    for hours in (0, 1, 24):
        clock.advance(hours=hours)
        with Collection(home, clock) as collection:
            sit(collection, new_limit=1 + hours)
    assert reasons(home) == ["daily", "daily"]


def test_backups_thin_with_age_and_manual_ones_stay():
    now = datetime(2027, 1, 4, 12)
    kept = [create.Backup(now - timedelta(days=900), "manual", Path())]
    for age in range(800, -1, -1):
        kept.insert(0, create.Backup(now - timedelta(days=age), "daily", Path()))
        expired = create.expired(kept)
        kept = [backup for backup in kept if backup not in expired]
    ages = [(now - backup.made).days for backup in kept]
    assert ages[:7] == list(range(7))
    assert len(ages) < 30
    assert ages[-1] == 900
    for oldest in (14, 30, 100, 300, 800):
        assert any(oldest / 2 <= age <= oldest for age in ages)


def test_restore_brings_back_progress_decks_and_pictures_and_can_be_undone(
    cli, studied, write_deck
):
    picture = studied.with_name("cell.png")
    picture.write_bytes(b"picture")
    assert Path(cli("backup").stdout.strip()).is_file()
    cli("study", input="\n" * 2)
    studied.write_text(flashcards(5))
    picture.unlink()
    newer = write_deck("newer", flashcards(1, "newer"))
    restored = cli("restore")
    assert (reviews(cli), studied.read_text()) == (3, flashcards(4))
    assert picture.exists()
    assert newer.exists()
    cli("restore", restored.stderr.split()[-1])
    assert (reviews(cli), studied.read_text()) == (4, flashcards(5))


def test_a_backup_moves_to_a_new_computer(cli, studied, tmp_path, monkeypatch):
    backup = cli("backup").stdout.strip()
    monkeypatch.setenv("SWOTUP_HOME", str(tmp_path / "new"))
    assert cli("restore", backup).exit_code == 0
    assert reviews(cli) == 3


@pytest.mark.parametrize(
    ("member", "size", "why"),
    [
        ("", 0, "not a swotup backup"),
        ("notes.txt", 1, "not a swotup backup"),
        ("swotup.db", 9999, "damaged"),
        ("swotup.db", 150_000_000, "more than a backup can hold"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(cli, studied, tmp_path, member, size, why):
    path = tmp_path / "bad.zip"
    path.write_text("text")
    if member:
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            archive.writestr(member, bytes(min(size, 9999)))
            archive.getinfo(member).file_size = size
    result = cli("restore", path)
    assert (result.exit_code, reviews(cli)) == (1, 3)
    assert why in result.stderr


def page_of(data, name):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(data[:18] + b"\1\1" + data[20:])
        [[page]] = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [name])
    return slice((page - 1) * 4096, page * 4096)


@pytest.mark.parametrize("harm", ["heading", "emptied", "reviews", "cards"])
def test_a_damaged_database_is_set_aside_and_the_backup_offered(cli, studied, home, harm):
    data = bytearray((home / "swotup.db").read_bytes())
    if harm == "emptied":
        data.clear()
    else:
        data[slice(4096) if harm == "heading" else page_of(bytes(data), harm)] = b"\xee" * 4096
    (home / "swotup.db").write_bytes(data)
    (home / "backups" / "2099-01-01-000000-daily.zip").write_text("a newer backup, cut short")
    studied.write_text(flashcards(5))
    for _ in range(2):
        result = cli("study", input="\n" * 4)
        assert result.exit_code == 1
        assert "swotup restore brings back the backup of" in result.stderr
        assert "2099" not in result.stderr
    set_aside = [path.read_bytes() for path in home.glob("damaged/*/swotup.db")]
    assert [b"\xee" * 4096 in content for content in set_aside] == [True] * bool(data)
    assert cli("restore").exit_code == 0
    assert (reviews(cli), studied.read_text()) == (3, flashcards(5))


def changed_grade(connection):
    [[records]] = connection.execute("SELECT records FROM reviews LIMIT 1")
    return records, records[:-1] + bytes([records[-1] ^ 2])


@pytest.mark.parametrize(
    "garble",
    [
        changed_grade,
        lambda _: (b'"grade":3', b'"grade":1'),
        lambda _: (b'"grade":3', b'"grade"\xff3'),
        lambda _: (b"flashcard", b"flashcarp"),
    ],
)
def test_damage_that_sqlite_cannot_see_is_never_backed_up(cli, studied, home, garble):
    before = cli("cards", "--json").stdout
    with closing(sqlite3.connect(home / "swotup.db")) as connection:
        true, garbled = garble(connection)
    (home / "swotup.db").write_bytes((home / "swotup.db").read_bytes().replace(true, garbled))
    assert "was damaged" in cli("backup").stderr
    assert reasons(home) == ["daily"]
    cli("restore")
    assert cli("cards", "--json").stdout == before


def test_a_garbled_note_met_while_studying_is_reported_as_damage(cli, studied, home):
    database = home / "swotup.db"
    database.write_bytes(database.read_bytes().replace(b'"flashcard"', b'"flashcarp"'))
    assert "swotup restore brings back" in cli("study").stderr
    cli("restore")
    assert reviews(cli) == 3


def test_an_unrelated_fault_does_not_make_the_next_start_check_the_database(cli, studied, home):
    with closing(sqlite3.connect(home / "swotup.db")) as connection:
        fault = "SELECT RAISE(ABORT, 'a fault')"
        connection.execute(f"CREATE TRIGGER fault BEFORE INSERT ON reviews BEGIN {fault}; END")
    assert "error.log" in cli("study", input="\n\n").stderr
    assert not suspect_flag_file(home / "swotup.db").exists()


def test_a_bad_write_ahead_log_after_a_crash_loses_nothing(collection, write_deck, tmp_path):
    write_deck("d", flashcards(4))
    sit(collection)
    log = shutil.copytree(collection.home.path, tmp_path / "crashed") / "swotup.db-wal"
    log.write_bytes(log.read_bytes()[: log.stat().st_size // 2])
    with Collection(log.parent, collection.clock) as opened:
        assert opened.cards() == collection.cards()


def test_a_deleted_database_is_missed_and_comes_back_without_touching_decks(cli, studied, home):
    (home / "swotup.db").unlink()
    studied.write_text(flashcards(5))
    assert "was not found" in cli("decks").stderr
    cli("restore")
    assert (reviews(cli), studied.read_text()) == (3, flashcards(5))


def test_a_fresh_start_stays_fresh(cli, studied, home):
    shutil.rmtree(home / "backups")
    (home / "swotup.db").unlink()
    with Collection(home):
        assert reviews(cli) == 0


def test_restore_fixes_broken_settings_and_keeps_sync_on(cli, studied, home, tmp_path):
    (home / "settings.toml").write_text("new_cards_per_day = [")
    assert (cli("restore").exit_code, reviews(cli)) == (0, 2)
    cli("sync", tmp_path / "shared")
    cli("study", input="\n" * 2)
    cli("restore")
    assert reviews(cli) == 3


def test_a_window_that_is_open_during_a_restore_goes_on_saving(cli, studied, home):
    with Collection(home) as window:
        session = window.study()
        session.next()
        cli("restore")
        session.grade(3)
        assert_cache_equals_replay(window)
    assert reviews(cli) == 3


def test_a_picture_that_a_restore_replaces_can_be_had_back(cli, studied):
    picture = studied.with_name("cell.png")
    picture.write_bytes(b"old")
    cli("backup")
    picture.write_bytes(b"new")
    cli("restore", cli("restore").stderr.split()[-1])
    assert picture.read_bytes() == b"new"


def test_a_backup_dated_in_the_future_is_not_taken_for_the_latest(cli, studied, home):
    [daily] = create.list_backups(home / "backups")
    daily.path.rename(daily.path.with_name("2099-01-01-000000-daily.zip"))
    cli("backup")
    cli("restore")
    assert reviews(cli) == 3


def test_without_a_backup_the_journal_brings_the_reviews_back(cli, studied, home):
    create.list_backups(home / "backups")[0].path.unlink()
    data = (home / "swotup.db").read_bytes()
    (home / "swotup.db").write_bytes(data[: page_of(data, "events").stop])
    assert "no good backup" in cli("decks").stderr
    assert cli("restore").exit_code == 0
    assert reviews(cli) == 3


def test_a_newer_database_is_refused_untouched(cli, studied, home):
    with closing(sqlite3.connect(home / "swotup.db")) as connection:
        connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA user_version = 999")
    before = (home / "swotup.db").read_bytes()
    for command in ("study", "restore"):
        result = cli(command)
        assert (result.exit_code, "newer swotup" in result.stderr) == (1, True)
    assert (home / "swotup.db").read_bytes() == before


def test_a_migration_is_backed_up_first_and_a_failed_one_changes_nothing(
    studied, home, monkeypatch
):
    def step(connection, progress):
        connection.exec_driver_sql("DROP TABLE events")
        raise UserError("the step failed")

    with monkeypatch.context() as later_release:
        later_release.setattr(migrations, "STEPS", (*migrations.STEPS, step))
        later_release.setattr(migrations, "VERSION", migrations.VERSION + 1)
        with pytest.raises(UserError, match="the step failed"):
            Collection(home)
    assert sorted(reasons(home)) == ["before-upgrade", "daily"]
    with Collection(home) as collection:
        assert len(collection.history(collection.cards()[2].id)) == 1


def test_format_2_keeps_what_format_1_lacked(cli, home, clock):
    assert cli("restore", Path(__file__).with_name("format-2.zip")).exit_code == 0
    with Collection(home, clock) as collection:
        typed, buried = collection.cards("deck:zoology")
        [review] = (event.body for event in collection.history(typed.id))
        assert (review.typed, review.duration_ms, review.rules) == ("capybara", 7000, 2)
        assert (review.wording.question, typed.state.interval_days) == ("Largest rodent", 4)
        assert (buried.state.reviews, collection.find("is:buried")) == (0, [buried.id])


@pytest.mark.parametrize("name", ["format-1.zip", "format-2.zip"])
def test_each_stored_format_opens_whole(cli, home, clock, name):
    """These files are never made again: a change of schema needs a migration."""
    assert cli("restore", Path(__file__).with_name(name)).exit_code == 0
    with Collection(home, clock) as collection:
        cards = collection.cards()
        assert [(c.question, c.state.reviews, c.state.suspended) for c in cards[:3]] == [
            ("Define recall", 2, False),
            ("Capital of Peru?", 2, True),
            ("el perro", 2, False),
        ]
        assert [card.state.interval_days for card in cards[:3]] == [6, 6, 0]
        assert collection.past_quizzes()[0].typed(0) == "mine"
        assert upcoming(collection)[0].minutes_per_day == 15
        assert collection.find("recall") == [cards[0].id]
        assert "el perro" in sit(collection)
        assert_cache_equals_replay(collection)
        collection.back_up()


@pytest.mark.parametrize("line", ["sync_folder = 'shared'", "linked_decks = ['']", "theme = dark"])
def test_a_mistake_in_the_settings_names_its_key(cli, home, line):
    home.mkdir()
    (home / "settings.toml").write_text(line)
    result = cli("decks")
    assert (result.exit_code, line.split()[0] in result.stderr) == (1, True)
