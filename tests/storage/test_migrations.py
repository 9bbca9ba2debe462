"""`release-0.1.0.zip` was made by that release: a home, its backup and its sync folder.

Its `cards.json` has each card's state and events, as that release gave them.
"""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from swotup import Collection, UserError
from swotup.storage import migrations
from swotup.storage.integrity import checked_version
from tests.support.studying import sit


@pytest.fixture
def release(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("release-0.1.0.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def query(home, sql):
    with closing(sqlite3.connect(home / "swotup.db")) as database:
        return set(database.execute(sql))


def assert_as_released(collection, release):
    expected = json.loads((release / "cards.json").read_text(encoding="utf-8"))
    assert {card.id for card in collection.cards()} == set(expected)
    for card in collection.cards():
        assert msgspec.to_builtins(card.state).items() >= expected[card.id]["state"].items()
        events = json.loads(msgspec.json.encode(collection.history(card.id)))
        assert events == expected[card.id]["events"]


def test_a_migrated_database_has_the_schema_of_a_new_one(release, home, clock):
    homes = (home, release / "new")
    for each in homes:
        Collection(each, clock).close()
    columns = """SELECT m.name, c.name, c.type, c."notnull", c.dflt_value, c.pk
        FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"""
    for sql in (columns, "SELECT type, name FROM sqlite_master", "PRAGMA user_version"):
        assert query(homes[0], sql) == query(homes[1], sql)


def test_a_home_keeps_every_event_and_due_date_and_is_backed_up_first(release, home, clock):
    reports = []
    [(count,)] = query(home, "SELECT count(*) FROM events")
    with Collection(home, clock, progress=lambda *both: reports.append(both)) as collection:
        assert_as_released(collection, release)
    assert (0, count) in reports
    assert checked_version(home / "swotup.db") == migrations.VERSION
    [backup] = home.glob("backups/*-before-upgrade.zip")
    with zipfile.ZipFile(backup) as archive:
        # So that release can read it, on any Python.
        assert {member.compress_type for member in archive.infolist()} == {zipfile.ZIP_DEFLATED}
        archive.extractall(release / "before")
    assert query(release / "before", "SELECT count(*) FROM events") == {(count,)}


def test_the_command_says_once_that_it_upgrades(release, cli):
    assert ["converting" in cli("decks").stderr for _ in range(2)] == [True, False]


def test_a_changed_review_is_not_migrated(release, home, clock):
    database = home / "swotup.db"
    database.write_bytes(database.read_bytes().replace(b'"grade":3', b'"grade":1'))
    with pytest.raises(UserError, match="damaged"):
        Collection(home, clock)


def test_the_releases_backup_is_restored_and_later_reviews_are_counted(release, home, clock, cli):
    assert "discards nothing" in cli("restore", "--dry-run", release / "backup.zip").stderr
    clock.advance(days=60)
    with Collection(home, clock) as collection:
        asked = sit(collection)
    assert f"geo: {len(asked)} reviews" in cli("restore", release / "backup.zip").stderr
    with Collection(home, clock) as collection:
        assert_as_released(collection, release)


def test_the_releases_sync_folder_is_read_and_nothing_is_sent_twice(release, home, clock):
    shutil.copytree(home / "decks", release / "other" / "decks")
    with Collection(release / "other", clock) as other:
        assert other.sync(release / "shared").sent == 0
        assert_as_released(other, release)
        other.reset(other.find("Peru"))
        other.sync()
    with Collection(home, clock) as upgraded:
        assert upgraded.sync(release / "shared") == (1, 0, [])
