"""Statements over many rows."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Executable, Table, bindparam, column, func, select


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def in_list(
    field: ColumnElement[Any], values: Iterable[object] | None = None
) -> ColumnElement[bool]:
    """Returns `field IN values` with one parameter, since SQLite allows only so many.

    A statement that is built once, which saves most of its time, gets its values from `rows_for`.
    """
    listed = bindparam("listed") if values is None else to_json(list(values))
    return field.in_(select(column("value")).select_from(func.json_each(listed)))


def rows_for(transaction: Connection, query: Executable, values: Iterable[object]) -> Sequence[Any]:
    """Runs a query that has an `in_list` without values, with these values."""
    return transaction.execute(query, {"listed": to_json(list(values))}).all()


@contextmanager
def large_cache(transaction: Connection) -> Iterator[None]:
    """Lets SQLite keep more pages for a while, so that a long job reads and writes each once."""
    usual = transaction.exec_driver_sql("PRAGMA cache_size").scalar_one()
    transaction.exec_driver_sql("PRAGMA cache_size = -64000")
    try:
        yield
    finally:
        transaction.exec_driver_sql(f"PRAGMA cache_size = {usual}")


def insert_rows(
    transaction: Connection,
    table: Table,
    names: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    on_conflict: str = "ABORT",
) -> None:
    """Inserts rows, each with a value for each of the named columns."""
    names = [table.c[name].name for name in names]
    placeholders = ", ".join("?" * len(names))
    statement = (
        f"INSERT OR {on_conflict} INTO {table.name} ({', '.join(names)}) VALUES ({placeholders})"
    )
    _run(transaction, statement, rows)


def update_rows(
    transaction: Connection, table: Table, names: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    """Updates rows: the first named column finds the row, and the others are set."""
    names = [table.c[name].name for name in names]
    assignments = ", ".join(f"{name} = ?{place}" for place, name in enumerate(names[1:], 2))
    _run(transaction, f"UPDATE {table.name} SET {assignments} WHERE {names[0]} = ?1", rows)


def _run(transaction: Connection, statement: str, rows: Any) -> None:
    """Hands tuples straight to the driver, which is several times faster than named parameters."""
    if rows:
        transaction.exec_driver_sql(statement, rows)
