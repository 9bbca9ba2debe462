"""The backups folder: how backups are named, and which of them are kept."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-([a-z-]+)\.zip")
_TIME = "%Y-%m-%d-%H%M%S"

_NEWEST_KEPT = 5
_ONE_A_PERIOD = (("%Y-%m-%d", 7), ("%G-%V", 8), ("%Y-%m", 12), ("%Y", 100))
"""The newest backup of each of the last 7 days that have one, of 8 weeks, and so on."""


class Reason(StrEnum):
    DAILY = "daily"
    IMPORT = "before-import"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    MANUAL = "manual"


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path

    def __str__(self) -> str:
        return f"{self.made.day} {self.made:%b %Y, %H:%M} ({self.reason.replace('-', ' ')})"


def listed(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob("*.zip"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(match[1], _TIME), match[2], path))
    return sorted(found, reverse=True)


def best_first(folder: Path, now: datetime) -> list[Backup]:
    """Newest first, but those last that a wrong clock has dated in the future."""
    tomorrow = now.replace(tzinfo=None) + timedelta(days=1)
    return sorted(listed(folder), key=lambda backup: backup.made > tomorrow)


def new_path(folder: Path, now: datetime, reason: Reason) -> Path:
    made, taken = now.replace(tzinfo=None, microsecond=0), {b.made for b in listed(folder)}
    while made in taken:
        made += timedelta(seconds=1)
    return folder / f"{made:{_TIME}}-{reason}.zip"


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Of those given newest first, the ones to delete. What the user made or replaced stays."""
    automatic = [b for b in backups if b.reason in (Reason.DAILY, Reason.IMPORT, Reason.UPGRADE)]
    kept = set(automatic[:_NEWEST_KEPT])
    for period, count in _ONE_A_PERIOD:
        newest = {f"{backup.made:{period}}": backup for backup in reversed(automatic)}
        kept.update(list(newest.values())[-count:])
    return [backup for backup in automatic if backup not in kept]
