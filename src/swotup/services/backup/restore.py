"""Restores a backup: the progress, the settings and the decks."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from swotup.deckfile.files import save
from swotup.errors import UserError
from swotup.model.clock import Clock
from swotup.model.formatting import plural
from swotup.model.settings import Settings
from swotup.services.backup.changes import is_in_home, lost_edits, plan_files, save_whole
from swotup.services.backup.create import Reason, back_up, restore_candidates, scratch_folder
from swotup.services.backup.recovery import add_journal_events, is_gone, quarantine
from swotup.services.backup.unpack import BadBackup, unpacked
from swotup.services.library import discovery
from swotup.services.library.copies import DeckCopies
from swotup.services.paths import DataDir
from swotup.storage import journal, migrations
from swotup.storage.compare import count_later_events
from swotup.storage.database import Database, overwrite
from swotup.storage.integrity import checked_version

_EVENT_NOUNS = {"review": "review", "examset": "exam date", "quizset": "mock exam"}
# These are part of something that is counted already, or are worked out again.
_UNLISTED_EVENTS = ("renamed", "fitted", "quizanswer", "quizmark", "quizend")


class RestorePlan(NamedTuple):
    source: Path | None
    """The backup to use; None if the database was lost and there is no good backup."""
    skipped: list[str]
    """Why each newer backup cannot be used."""
    discarded: dict[str, list[str]]
    """What would be lost, by deck or file."""
    left_alone: list[str]


class RestoreReport(NamedTuple):
    source: Path | None
    previous: Path | None
    """The backup of what was there before."""
    recovered_events: int
    """Those that the backup lacked and the journal held."""


type Approval = Callable[[RestorePlan], bool]


def restore(
    home: DataDir, clock: Clock, file: Path | None, approve: Approval
) -> RestoreReport | None:
    """Restores `file`, or else the latest good backup, unless `approve` refuses the plan.

    If the database is lost, the journal's events are added, and no deck or setting is replaced.
    """
    home.create()
    version = checked_version(home.database) if home.database.exists() else 0
    if version is None:
        quarantine(home, clock.now())
    migrations.refuse_newer(version or 0, home.database)
    is_lost = version is None or is_gone(home)
    try:
        return _restore(home, clock, file, approve, is_lost=is_lost, is_healthy=bool(version))
    except OSError as error:
        raise UserError(f"Cannot restore in {home.path}: {error.strerror}.") from None


def _restore(
    home: DataDir,
    clock: Clock,
    file: Path | None,
    approve: Approval,
    *,
    is_lost: bool,
    is_healthy: bool,
) -> RestoreReport | None:
    backups = restore_candidates(home.backups, clock.now())
    # Otherwise a second restore would undo the first.
    candidates = [b.path for b in backups if is_lost or b.reason != Reason.RESTORE]
    with ExitStack() as stack:
        source, folder, skipped = _unpack_first_good(home, file, candidates, stack)
        if source is None and not is_lost:
            raise UserError("\n".join([*skipped, f"There is no good backup in {home.backups}."]))
        changes = plan_files(home, folder, (_readable_settings(home) or Settings()).linked_decks)
        discarded = _discarded(home, folder, changes.writes) if is_healthy else {}
        if not approve(RestorePlan(source, skipped, discarded, changes.left_alone)):
            return None
        # All is made ready in the copy, so that a crash leaves the restore done or still to do.
        copy = folder / home.database.name
        recent = journal.read(home.database) if is_lost else []
        with closing(Database(copy)) as database:
            recovered = add_journal_events(database, clock, recent)
        previous = None
        if is_healthy:
            previous = back_up(home, clock.now(), Reason.RESTORE, also=changes.writes)
            journal.clear(home.database)
        if is_healthy or not home.database.exists():
            _restore_files(home, folder, changes.writes, replace=is_healthy)
            _restore_media(home, clock)
        overwrite(home.database, copy)
    return RestoreReport(source, previous, recovered)


def _discarded(home: DataDir, folder: Path, writes: dict[Path, Path]) -> dict[str, list[str]]:
    """Returns what restoring the backup in `folder` would lose, by deck or file."""
    lost = defaultdict(list)
    for name, edits in lost_edits(home, writes):
        lost[name].append(edits)
    counts: defaultdict[tuple[str, str], int] = defaultdict(int)
    for deck, kind, count in count_later_events(home.database, folder / home.database.name):
        if kind not in _UNLISTED_EVENTS:
            counts[deck or "(no deck)", _EVENT_NOUNS.get(kind, "other action")] += count
    for (name, noun), count in counts.items():
        lost[name].append(plural(count, noun))
    present, old = _readable_settings(home), _readable_settings(DataDir(folder))
    if present and old and is_in_home(home, home.settings_file):
        names = set(Settings.__struct_fields__) - {"sync_folder", "linked_decks"}
        if changed := sorted(n for n in names if getattr(present, n) != getattr(old, n)):
            lost[home.settings_file.name] = changed
    return dict(sorted(lost.items()))


def _unpack_first_good(
    home: DataDir, file: Path | None, candidates: list[Path], stack: ExitStack
) -> tuple[Path | None, Path, list[str]]:
    """Returns the backup chosen (if any), a folder with its content, and why others failed."""
    if file:
        if not file.exists() and (home.backups / file).exists():
            file = home.backups / file
        return file, stack.enter_context(unpacked(home, file)), []
    skipped: list[str] = []
    for path in candidates:
        try:
            return path, stack.enter_context(unpacked(home, path)), skipped
        except BadBackup as error:
            skipped.append(str(error))
    return None, stack.enter_context(scratch_folder(home)), skipped


def _restore_files(
    home: DataDir, folder: Path, changes: dict[Path, Path], *, replace: bool
) -> None:
    """Writes the backup's decks and settings. Without `replace`, the user's own are kept."""
    for target, path in changes.items():
        if replace or not target.exists():
            save_whole(target, path.read_bytes())
    present, old = _readable_settings(home), _readable_settings(DataDir(folder))
    if old and is_in_home(home, home.settings_file) and (replace or present == Settings()):
        data = DataDir(folder).settings_file.read_bytes()
        save(home.settings_file, data, home.settings_file.read_bytes())
        if present and replace:
            # Where this computer syncs and finds decks is no part of what is being undone.
            links = [*dict.fromkeys((*old.linked_decks, *present.linked_decks))]
            home.change_settings(sync_folder=present.sync_folder, linked_decks=links)


def _restore_media(home: DataDir, clock: Clock) -> None:
    """Puts back the missing pictures and sounds, which an automatic backup does not hold."""
    copies = DeckCopies(home.backups / "decks", clock)
    for name, path in discovery.discover(home.decks, ()).items():
        if is_in_home(home, Path(path)):
            with suppress(OSError):
                copies.put_back_media(name, Path(path))


def _readable_settings(home: DataDir) -> Settings | None:
    with suppress(UserError):
        return home.load_settings() if home.settings_file.exists() else None
    return None
