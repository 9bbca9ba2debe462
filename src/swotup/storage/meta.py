"""Named values that belong to this copy of the database, and are never synced."""

from sqlalchemy import bindparam, select

from swotup.storage.bulk import insert_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import facts

_VALUE = select(facts.c.value).where(facts.c.name == bindparam("name"))


def get(transaction: Transaction, name: str) -> str:
    """Returns the named value, or an empty string if there is none."""
    return transaction.scalar(_VALUE, {"name": name}) or ""


def put(transaction: Transaction, name: str, value: str) -> None:
    insert_rows(transaction, facts, ("name", "value"), [(name, value)], on_conflict="REPLACE")
