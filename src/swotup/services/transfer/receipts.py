"""Knows the package that was imported last, so that importing it again costs nothing."""

from collections.abc import Iterable
from hashlib import file_digest
from pathlib import Path

from msgspec import Struct

from swotup import __version__
from swotup.cardtext.encoding import digest
from swotup.exchange.anki.read import SUFFIXES
from swotup.exchange.result import Report
from swotup.storage import events, index, meta
from swotup.storage.database import Transaction

_META_KEY = "last package"


class _Receipt(Struct):
    request: str
    state: str
    """Of the decks and the log, as the import left them."""
    media: list[str]
    report: Report
    """What a second import has to say."""


def request_digest(path: Path, *choices: object) -> str:
    """Returns a hash of a package and the choices made for it. Other files give an empty string.

    They may name pictures that lie beside them, and those can change.
    """
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        return ""
    with path.open("rb") as file:
        content = file_digest(file, "blake2b").hexdigest()
    return digest(repr((__version__, content, path.resolve().name, choices)))


def repeated_report(transaction: Transaction, request: str) -> Report | None:
    """Returns the report for a request that was the last one, if nothing has changed since."""
    receipt = meta.get_packed(transaction, _META_KEY, _Receipt) if request else None
    if receipt and (receipt.request, receipt.state) == (request, _state(transaction)):
        return receipt.report if all(Path(file).exists() for file in receipt.media) else None
    return None


def save_receipt(
    transaction: Transaction, request: str, media: Iterable[Path], report: Report
) -> None:
    receipt = _Receipt(request, _state(transaction), list(map(str, media)), report)
    meta.put_packed(transaction, _META_KEY, receipt)


def _state(transaction: Transaction) -> str:
    decks = sorted((name, one.digest) for name, one in index.load_decks(transaction).items())
    return digest(repr((decks, events.last_seq(transaction))))
