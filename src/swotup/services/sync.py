"""Merges progress through a shared folder.

A file there is written once, under a name of its own, and never changed, so computers cannot
collide, not even clones of one home. Whatever part of the log no file in the folder holds is
written to a new one; so a lost file, or a new folder, is filled again from any computer's log.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from swotup.cardtext.encoding import digest
from swotup.deckfile.disk import patiently
from swotup.deckfile.files import save
from swotup.errors import UserError
from swotup.exchange import sync_file
from swotup.model.events import Event
from swotup.model.progress import Progress, gc_paused
from swotup.services.store import Store
from swotup.services.transfer.course import follow_moved_cards
from swotup.storage import events
from swotup.storage import sync as sync_records
from swotup.storage.database import Transaction
from swotup.storage.sync import SharedFile

SUBFOLDER = "swotup-progress"

_FILE_EVENTS = 50_000
_FILE_BYTES = 10_000_000
_MERGE_BYTES = 50_000_000


class SyncReport(NamedTuple):
    received: int
    sent: int
    skipped: list[str]
    """Each file that could not be read, and why."""


def remember_folder(store: Store, folder: Path) -> None:
    """Makes the folder if it is missing, and saves it as the sync folder."""
    folder = folder.expanduser().resolve()
    # Either name for the one place must lead to the same files.
    folder = folder.parent if folder.name == SUBFOLDER else folder
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot use {folder}: {error.strerror}.") from None
    store.change_settings(sync_folder=str(folder))


def sync(store: Store, progress: Progress | None = None) -> SyncReport:
    """Merges the events in the sync folder into the log, then writes those that it lacks."""
    if not store.settings.sync_folder:
        raise UserError("Name the shared folder: swotup sync FOLDER")
    folder = Path(store.settings.sync_folder).expanduser()
    if not folder.is_dir():
        raise UserError(f"The sync folder {folder} is not there. Your progress is safe here.")
    shared = folder / SUBFOLDER
    try:
        files = {_stamp(path): path for path in sorted(shared.glob(f"[!.]*{sync_file.SUFFIX}"))}
        received, skipped = _receive(store, files, progress)
        if received:
            store.rebuild_if_stale()
            store.library.refresh()
            follow_moved_cards(store)
        return SyncReport(received, _send(store, shared, files), skipped)
    except OSError as error:
        raise UserError(f"Cannot sync with {folder}: {error.strerror}.") from None


def _receive(
    store: Store, files: Mapping[str, Path], progress: Progress | None
) -> tuple[int, list[str]]:
    """Merges the unread files. Returns the number of new events, and why any file was skipped."""
    with store.database.read() as transaction:
        unread = files.keys() - {file.stamp for file in sync_records.load_files(transaction)}
    received, size = 0, 0
    skipped: list[str] = []
    fetched: dict[str, bytes] = {}

    def batches(transaction: Transaction) -> Iterator[list[Event]]:
        for stamp, data in fetched.items():
            if progress:
                progress(next(merged), len(unread))
            try:
                offered = sync_file.unpack(data)
            except UserError as error:
                skipped.append(f"{files[stamp]} {error}.")
                continue
            before = events.last_seq(transaction)
            yield offered
            file = SharedFile(stamp, digest(data), before + 1, events.last_seq(transaction))
            sync_records.save_file(transaction, file)

    merged = count()
    for place, stamp in enumerate(sorted(unread), 1):
        # Opening a file may download it, so that is never done under the write lock.
        try:
            with patiently(lambda path: path.open("rb"), files[stamp]) as file:
                fetched[stamp] = file.read(sync_file.MAX_BYTES + 1)
            size += len(fetched[stamp])
        except OSError as error:
            skipped.append(f"{files[stamp]} cannot be read: {error.strerror}.")
        if fetched and (size > _MERGE_BYTES or place == len(unread)):
            with store.database.write() as transaction:
                received += store.log.merge(transaction, batches(transaction))
            fetched.clear()
            size = 0
    return received, skipped


@gc_paused()
def _send(store: Store, shared: Path, present: Iterable[str]) -> int:
    """Writes the events that no file in `present` holds, and returns their number."""
    with store.database.read() as transaction:
        known, last = sync_records.load_files(transaction), events.last_seq(transaction)
    stamps = set(present)
    digests = {file.digest for file in known if file.stamp in stamps}
    held = sorted((f.first_seq, f.last_seq) for f in known if f.digest in digests)
    sent, first = 0, 1
    # The empty range after the log's end makes the newest events a gap like any other.
    for start, end in (*held, (last + 1, last)):
        if first < start:
            with store.database.read() as transaction:
                unsent = events.in_order(transaction, first, start - 1)
            while written := _write_file(store, shared, unsent):
                sent += written
        first = max(first, end + 1)
    return sent


def _write_file(store: Store, shared: Path, unsent: Iterator[tuple[int, Event]]) -> int:
    """Writes as many of the next events as fit in one file, and returns their number."""
    seqs, lines, size = [], [], 0
    for seq, event in islice(unsent, _FILE_EVENTS):
        seqs.append(seq)
        lines.append(line := msgspec.json.encode(event))
        size += len(line)
        if size > _FILE_BYTES:
            break
    if not lines:
        return 0
    name = f"{date.fromordinal(store.log.today())}-{secrets.token_hex(8)}"
    path, data = shared / f"{name}.jsonl{sync_file.SUFFIX}", sync_file.pack(lines)
    save(path, data, None)
    written = SharedFile(_stamp(path), digest(data), seqs[0], seqs[-1])
    with store.database.write() as transaction:
        sync_records.save_file(transaction, written)
    return len(lines)


def _stamp(path: Path) -> str:
    """Returns a text that tells this version of a file from any other."""
    status = path.stat()
    return f"{path.name!a} {status.st_size} {status.st_mtime_ns}"
