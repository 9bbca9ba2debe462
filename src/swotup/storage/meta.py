"""Named values that belong to this copy of the database, and are never synced."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, bindparam, select

from swotup.storage.bulk import in_list, insert_rows
from swotup.storage.schema import facts

LAST_SEQ_KEY = "last seq"

_VALUE = select(facts.c.value).where(facts.c.name == bindparam("name"))


def get(transaction: Connection, name: str) -> str:
    """Returns the named value, or an empty string if there is none."""
    return transaction.scalar(_VALUE, {"name": name}) or ""


def get_many(transaction: Connection, names: Iterable[str]) -> dict[str, str]:
    """Returns those of the named values that exist."""
    rows = transaction.execute(select(facts).where(in_list(facts.c.name, names)))
    return {row.name: row.value for row in rows}


def put(transaction: Connection, name: str, value: str) -> None:
    put_many(transaction, [(name, value)])


def put_many(transaction: Connection, pairs: Sequence[tuple[str, str]]) -> None:
    insert_rows(transaction, facts, ("name", "value"), pairs, on_conflict="REPLACE")
