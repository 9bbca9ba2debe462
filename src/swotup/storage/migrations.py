"""Numbered steps from an empty file to today's schema, counted in `user_version`."""

from collections.abc import Callable

from sqlalchemy import Connection

from swotup.storage.schema import metadata

STEPS: tuple[Callable[[Connection], None], ...] = (metadata.create_all,)
VERSION = len(STEPS)


def version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def migrate(connection: Connection) -> None:
    for step in STEPS[version(connection) :]:
        step(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")
