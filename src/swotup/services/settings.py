"""Reads and writes settings.toml."""

import re
from pathlib import Path
from typing import get_type_hints

import msgspec
lazy import tomlkit

from swotup.deckfile.disk import flush_to_disk, patiently
from swotup.errors import UserError, closest_match, did_you_mean
from swotup.model.settings import Settings
lazy from swotup.deckfile.files import replacing

# Of any system, since backups travel. In "D:\new", TOML reads a line break.
_WHOLE_PATH = re.compile(r"~|(~?[/\\]|[A-Za-z]:[/\\])[^\0]*")


def load_settings(file: Path) -> Settings:
    """Returns the settings in the file, or the defaults if there is no file."""
    return _parse(file, _read(file))


def change_settings(file: Path, **changes: object) -> Settings:
    """Saves the changes and returns the new settings. The user's comments stay."""
    text = _read(file)
    _parse(file, text)  # For its clear message, if the file is invalid already.
    document = tomlkit.parse(text)
    document.update(msgspec.json.decode(msgspec.json.encode(changes)))
    changed_text = tomlkit.dumps(document)
    settings = _parse(file, changed_text)
    _write(file, changed_text)
    return settings


def write_default_settings(file: Path) -> None:
    """Writes every setting with its default value, under a comment that describes it."""
    hints = get_type_hints(Settings, include_extras=True)
    text = ""
    for name, value in msgspec.structs.asdict(Settings()).items():
        description = hints[name].__metadata__[0].description
        text += f"# {description}\n{name} = {msgspec.json.encode(value).decode()}\n\n"
    _write(file, text)


def _read(file: Path) -> str:
    try:
        return patiently(file.read_text, encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{file}: save it as UTF-8, as TOML requires.") from None


def _write(file: Path, text: str) -> None:
    with replacing(file) as draft, draft.open("w", encoding="utf-8") as stream:
        stream.write(text)
        flush_to_disk(stream)


def _parse(file: Path, text: str) -> Settings:
    try:
        settings = msgspec.toml.decode(text, type=Settings)
    except msgspec.DecodeError as error:
        raise UserError(f"{file}: {_explain(str(error), text)}") from None
    paths = [("linked_decks", path) for path in settings.linked_decks]
    if settings.sync_folder:
        paths.append(("sync_folder", settings.sync_folder))
    for key, path in paths:
        if not _WHOLE_PATH.fullmatch(path):
            raise UserError(
                f"{file}: {key}: {path!r} is not a whole path. "
                "Write it as '~/Dropbox/swotup' or 'D:\\swotup', in single quotes."
            )
    return settings


def _explain(error: str, text: str) -> str:
    """Rewords the decoder's error, to name the setting or quote the line."""
    if unknown := re.search(r"unknown field `(.*)`", error):
        advice = did_you_mean(closest_match(unknown[1], Settings.__struct_fields__), "Remove it.")
        return f'unknown setting "{unknown[1]}". {advice}'
    if invalid := re.fullmatch(r"(.*) - at `\$\.(\w+).*", error):
        default = msgspec.json.encode(getattr(Settings(), invalid[2])).decode()
        return f"{invalid[2]}: {invalid[1].replace('`', '')}. The default is {default}."
    place = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    return f"{error}, in: {line.strip()}"
