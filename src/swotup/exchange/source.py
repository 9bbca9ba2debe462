"""What every reader is given: the file to import, and the user's options."""

import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from pathlib import Path

from swotup.cardtext.encoding import decode, describe_guess, is_guess
from swotup.errors import UserError
from swotup.exchange.result import TableOptions, check_count
from swotup.model.clock import DayNumber, study_day
from swotup.model.progress import Progress

MAX_TEXT_BYTES = 50 * 10**6
SUPPORTED = (
    "swotup imports .apkg, .colpkg, .zip, .xlsx, .ods, CSV, TSV, text, Markdown, YAML, JSON, "
    "and Moodle's GIFT, Aiken and XML."
)

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f](?:(?<=\x1b)\[[0-9;]*m)?")
_STRAY_CONTROLS = 10
_QUARTER_HOUR_MS = 900_000


class Calendar:
    """Turns the times of imported reviews into the student's study days."""

    def __init__(self, zone: tzinfo | None, day_starts_at_hour: int) -> None:
        self.zone = zone
        self._day_starts_at_hour = day_starts_at_hour
        self._days: dict[int, DayNumber] = {}

    def day(self, at_ms: int) -> DayNumber:
        # In every time zone, a day starts on a quarter of an hour.
        quarter = at_ms // _QUARTER_HOUR_MS
        if quarter not in self._days:
            moment = datetime.fromtimestamp(at_ms // 1000, self.zone)
            self._days[quarter] = study_day(moment, self._day_starts_at_hour).toordinal()
        return self._days[quarter]


@dataclass
class ImportSource:
    path: Path
    options: TableOptions
    calendar: Calendar
    scratch: Path
    """A folder for temporary files."""
    progress: Progress
    open_files: ExitStack
    """Is closed when the import ends, after the media have been copied."""
    encoding: str = ""
    """The text's encoding, if the user names one."""
    remarks: list[str] = field(default_factory=list, init=False)
    """Says which encoding `text` guessed, if it had to."""
    encoding_used: str = field(default="", init=False)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """Returns the file's first 1,000 bytes."""
        if self.path.exists() and not self.path.is_file():
            raise UserError(f"this is not a file. {SUPPORTED}")
        with self.path.open("rb") as file:
            return file.read(1000)

    @cached_property
    def text(self) -> str:
        """Returns the file's text, with Unix line ends. Refuses a binary, empty or huge file."""
        if self.path.stat().st_size > MAX_TEXT_BYTES:
            limit = MAX_TEXT_BYTES // 10**6
            raise UserError(f"it is larger than {limit} MB. Import a part at a time.")
        return self.decoded(self.path.read_bytes(), self.path.name)

    def decoded(self, data: bytes, name: str) -> str:
        """Returns the text of the file, or of one that is packed in it."""
        text, encoding = decode(data, self.encoding)
        self.encoding_used = "utf-8" if encoding == "ascii" else encoding
        if sum(len(found) == 1 for found in _CONTROL.findall(text, 0, 2000)) > _STRAY_CONTROLS:
            raise UserError(f"this is not a text file. {SUPPORTED}")
        if not text.strip():
            raise UserError("it is empty.")
        check_count(max(map(text.count, "\r\n")), "lines")
        if is_guess(text, encoding) and not self.encoding:
            self.remarks.append(
                f"{name} {describe_guess(text, encoding)}. If that looks wrong, delete "
                "these cards and import again with --encoding, such as cp1252 (Western Europe), "
                "cp1250 (Central Europe) or cp1254 (Turkish)."
            )
        return _CONTROL.sub("", text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
