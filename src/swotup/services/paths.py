"""The folder that holds everything of the user's, and the settings in it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import get_type_hints
lazy from difflib import get_close_matches

import msgspec
lazy import tomlkit
lazy from platformdirs import user_data_dir

from swotup.errors import UserError
from swotup.model.settings import Settings
lazy from swotup.deckfile.files import replacing

# Of any system, since backups travel. In "D:\new", TOML reads a line break.
_WHOLE_PATH = re.compile(r"~|(~?[/\\]|[A-Za-z]:[/\\])[^\0]*")


class DataDir:
    def __init__(self, path: Path | str | None = None) -> None:
        chosen = path or os.environ.get("SWOTUP_HOME")
        if not chosen:
            chosen = user_data_dir("swotup", appauthor=False)
        self.path = Path(os.path.realpath(os.path.expanduser(chosen)))  # noqa: PTH111
        self.decks = self.path / "decks"
        self.database = self.path / "swotup.db"
        self.settings_file = self.path / "settings.toml"
        self.backups = self.path / "backups"
        self.damaged = self.path / "damaged"
        self.error_log = self.path / "error.log"

    def create(self) -> None:
        if re.search("[\ud800-\udfff]", str(self.path)):
            raise UserError(
                f"{str(self.path)!r} is not valid text. Set SWOTUP_HOME to another path."
            )
        try:
            self.decks.mkdir(parents=True, exist_ok=True)
            if not self.settings_file.exists():
                self._write("".join(_default_lines()))
        except OSError as error:
            raise UserError(
                f"Cannot set up {self.path}: {error.strerror}. SWOTUP_HOME can name another folder."
            ) from error

    def load_settings(self) -> Settings:
        return self._parse(self._read())

    def change_settings(self, **changes: object) -> Settings:
        """Rewrites those keys alone, so that the user's comments stay."""

        self.load_settings()
        document = tomlkit.parse(self._read())
        document.update(msgspec.json.decode(msgspec.json.encode(changes)))
        settings = self._parse(text := tomlkit.dumps(document))
        self._write(text)
        return settings

    def _read(self) -> str:
        try:
            return self.settings_file.read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise UserError(f"Cannot read {self.settings_file}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise UserError(f"{self.settings_file}: save it as UTF-8, as TOML requires.") from None

    def _write(self, text: str) -> None:

        with replacing(self.settings_file) as draft, draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())

    def _parse(self, text: str) -> Settings:
        try:
            settings = msgspec.toml.decode(text, type=Settings)
        except msgspec.DecodeError as error:
            raise UserError(f"{self.settings_file}: {_explain(str(error), text)}") from None
        places = [("linked_decks", path) for path in settings.linked_decks]
        places += [("sync_folder", settings.sync_folder)] if settings.sync_folder else []
        for key, path in places:
            if not _WHOLE_PATH.fullmatch(path):
                raise UserError(
                    f"{self.settings_file}: {key}: {path!r} is not a whole path. "
                    "Write it as '~/Dropbox/swotup' or 'D:\\swotup', in single quotes."
                )
        return settings


def _default_lines() -> Iterator[str]:
    hints = get_type_hints(Settings, include_extras=True)
    for name, value in msgspec.structs.asdict(Settings()).items():
        description = hints[name].__metadata__[0].description
        yield f"# {description}\n{name} = {msgspec.json.encode(value).decode()}\n\n"


def _explain(error: str, text: str) -> str:

    if unknown := re.search(r"unknown field `(.*)`", error):
        close = get_close_matches(unknown[1], Settings.__struct_fields__, 1)
        remedy = f'Did you mean "{close[0]}"?' if close else "Remove it."
        return f'unknown setting "{unknown[1]}". {remedy}'
    if invalid := re.fullmatch(r"(.*) - at `\$\.(\w+).*", error):
        default = msgspec.json.encode(getattr(Settings(), invalid[2])).decode()
        return f"{invalid[2]}: {invalid[1].replace('`', '')}. The default is {default}."
    place = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    return f"{error}, in: {line.strip()}"
