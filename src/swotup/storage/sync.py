"""Which ranges of the log the files in a sync folder hold."""

from typing import NamedTuple

from sqlalchemy import select

from swotup.storage.bulk import insert_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import sync_files


class SharedFile(NamedTuple):
    """A file that was read or written, and the range of this log's events that it holds."""

    stamp: str
    digest: str
    """Of the content, which a copy under another name shares."""
    first_seq: int
    last_seq: int


def load_files(transaction: Transaction) -> list[SharedFile]:
    return list(map(SharedFile._make, transaction.execute(select(sync_files))))


def save_file(transaction: Transaction, file: SharedFile) -> None:
    insert_rows(transaction, sync_files, SharedFile._fields, [file], on_conflict="IGNORE")
