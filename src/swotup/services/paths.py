"""The folder that holds everything of the user's."""

import os
import re
from pathlib import Path

lazy from platformdirs import user_data_dir

from swotup.errors import UserError
from swotup.model.settings import Settings
from swotup.services.settings import change_settings, load_settings, write_default_settings


class DataDir:
    """The paths in the data folder: the one given, or SWOTUP_HOME, or the system's usual one."""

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
        """Makes the decks folder and the settings file, if they are missing."""
        if re.search("[\ud800-\udfff]", str(self.path)):
            raise UserError(
                f"{str(self.path)!r} is not valid text. Set SWOTUP_HOME to another path."
            )
        try:
            self.decks.mkdir(parents=True, exist_ok=True)
            if not self.settings_file.exists():
                write_default_settings(self.settings_file)
        except OSError as error:
            raise UserError(
                f"Cannot set up {self.path}: {error.strerror}. SWOTUP_HOME can name another folder."
            ) from error

    def load_settings(self) -> Settings:
        return load_settings(self.settings_file)

    def change_settings(self, **changes: object) -> Settings:
        return change_settings(self.settings_file, **changes)
