"""The decks that are missing: their link leads nowhere, as when a drive is unplugged."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec

from swotup.services.library import discovery
from swotup.storage import meta
from swotup.storage.database import Transaction

_KEY = "missing decks"


def load_missing(transaction: Transaction) -> dict[str, str]:
    """Returns the last known path of each missing deck, by name."""
    return msgspec.json.decode(meta.get(transaction, _KEY) or "{}", type=dict[str, str])


def save_missing(transaction: Transaction, missing: Mapping[str, str]) -> None:
    meta.put(transaction, _KEY, msgspec.json.encode(missing).decode())


def find_missing(
    known: Mapping[str, str], present: Mapping[str, str], links: Sequence[Path]
) -> dict[str, str]:
    """Returns those of the known decks that went with their link, and were not just deleted.

    A dead link whose decks are not known is listed under its own name.
    """
    # The folder that a drive is mounted on may stay behind, empty.
    dead = [link for link in links if not any(discovery.decks_at(link))]
    missing = {
        name: path
        for name, path in known.items()
        if name not in present and link_holding(path, dead)
    }
    for link in dead:
        name = discovery.as_name(link.stem if discovery.is_deck(link.name) else link.name)
        if name not in present and not any(Path(p).is_relative_to(link) for p in missing.values()):
            missing.setdefault(name, str(link))
    return dict(sorted(missing.items()))


def link_holding(path: str, links: Iterable[Path]) -> Path | None:
    """Returns the link that a path lies in: one of `links`, or else a dangling symbolic link."""
    file = Path(path)
    if link := next(filter(file.is_relative_to, links), None):
        return link
    return next((p for p in (file, *file.parents) if p.is_symlink() and not p.exists()), None)
