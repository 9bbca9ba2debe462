"""Unpacks a backup into a temporary folder, and checks that it is good."""

import errno
import zlib
from collections.abc import Iterator
from compression.zstd import ZstdError
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from swotup.errors import UserError
from swotup.services.backup.create import scratch_folder
from swotup.services.paths import DataDir
from swotup.storage import migrations
from swotup.storage.integrity import checked_version

MAX_UNPACKED_BYTES = 20 * 10**9
MAX_FILES = 500_000

_MAX_RATIO = 200
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class BadBackup(UserError):
    """This backup cannot be used, though an older one may be."""


@contextmanager
def unpacked(home: DataDir, path: Path) -> Iterator[Path]:
    """Yields a temporary folder with the backup's checked content, or raises BadBackup."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(scratch_folder(home))
            with ZipFile(path) as archive:
                size = sum(member.file_size for member in archive.infolist())
                allowed = min(MAX_UNPACKED_BYTES, 10**8 + _MAX_RATIO * path.stat().st_size)
                if size > allowed or len(archive.infolist()) > MAX_FILES:
                    raise BadBackup(f"{path} unpacks to more than a backup can hold.")
                archive.getinfo(home.database.name)
                archive.extractall(folder)
        except BadZipFile, KeyError, EOFError, zlib.error, ZstdError, RuntimeError, ValueError:
            raise BadBackup(f"{path} is damaged, or is not a swotup backup.") from None
        except OSError as error:
            # A full disk must not lead to restoring an older, smaller backup.
            kind = UserError if error.errno in _NO_ROOM else BadBackup
            raise kind(f"Cannot unpack {path}: {error.strerror}.") from None
        version = checked_version(folder / home.database.name)
        if not version:
            raise BadBackup(f"{path} holds a damaged database.")
        migrations.refuse_newer(version, path)
        yield folder
