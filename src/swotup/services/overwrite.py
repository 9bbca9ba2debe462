"""Keeps an export from overwriting a file that is not an earlier export."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from swotup.cardtext.encoding import digest
from swotup.errors import UserError
from swotup.services.store import Store
from swotup.storage import meta


@contextmanager
def exporting(
    store: Store, path: Path, looks_exported: Callable[[Path], bool], *, force: bool
) -> Iterator[None]:
    """Refuses a file that is in the way, and afterwards remembers what the block wrote there.

    `looks_exported` judges a file that this collection has no record of.
    """
    key = f"export to {digest(os.path.realpath(path))}"
    if not force and (found := _content_digest(path)):
        with store.database.read() as transaction:
            written = meta.get(transaction, key)
        if not (found == written if written else looks_exported(path)):
            why = "has changed since swotup wrote it" if written else "was not written by swotup"
            raise UserError(f"{path} {why}. Choose another name, or overwrite it with --force.")
    yield
    written = _content_digest(path)
    with store.database.write() as transaction:
        meta.put(transaction, key, written)


def _content_digest(path: Path) -> str:
    """Returns the digest of a file, or "" if there is nothing to lose."""
    if not os.path.isfile(path) or not path.stat().st_size:  # noqa: PTH113 - overlong names
        return ""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
