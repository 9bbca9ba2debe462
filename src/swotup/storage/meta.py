"""Named values that belong to this copy of the database, and are never synced."""

lazy from compression import zstd

import msgspec
from sqlalchemy import Connection, bindparam, select

from swotup.storage.bulk import insert_rows
from swotup.storage.schema import facts

LAST_SEQ_KEY = "last seq"

_VALUE = select(facts.c.value).where(facts.c.name == bindparam("name"))


def get(transaction: Connection, name: str) -> str:
    """Returns the named value, or an empty string if there is none."""
    return transaction.scalar(_VALUE, {"name": name}) or ""


def put(transaction: Connection, name: str, value: str | bytes) -> None:
    insert_rows(transaction, facts, ("name", "value"), [(name, value)], on_conflict="REPLACE")


def get_packed[T](transaction: Connection, name: str, kind: type[T]) -> T | None:
    """Returns what `put_packed` saved under the name, or None."""
    data = transaction.scalar(_VALUE, {"name": name})
    return msgspec.json.decode(zstd.decompress(data), type=kind) if data else None


def put_packed(transaction: Connection, name: str, value: object) -> None:
    """Saves a large value as compressed JSON. SQLite keeps bytes as they are in any column."""
    put(transaction, name, zstd.compress(msgspec.json.encode(value), level=1))
