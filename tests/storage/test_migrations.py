import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from swotup import Collection

FORMAT_1 = Path(__file__).parents[1] / "services" / "backup" / "format-1.zip"


def query(home, sql):
    with closing(sqlite3.connect(home / "swotup.db")) as database:
        return set(database.execute(sql))


def unpack_first_release(home):
    with zipfile.ZipFile(FORMAT_1) as backup:
        backup.extractall(home)


def test_a_migrated_database_has_the_schema_of_a_new_one(home, tmp_path, clock):
    unpack_first_release(home)
    homes = (home, tmp_path / "new")
    for each in homes:
        Collection(each, clock).close()
    columns = """SELECT m.name, c.name, c.type, c."notnull", c.dflt_value, c.pk
        FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"""
    for sql in (columns, "SELECT type, name FROM sqlite_master", "PRAGMA user_version"):
        assert query(homes[0], sql) == query(homes[1], sql)


def test_migrating_moves_no_due_date(home, clock):
    unpack_first_release(home)
    schedule = "SELECT id, due_day, interval_days, reviews, suspended FROM cards WHERE reviews > 0"
    before = query(home, schedule)
    Collection(home, clock).close()
    assert before
    assert query(home, schedule) == before
