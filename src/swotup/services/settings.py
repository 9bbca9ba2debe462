"""Reads and writes settings.toml."""

import re
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import msgspec
lazy import tomlkit

from swotup.deckfile.disk import flush_to_disk, patiently
from swotup.errors import UserError, closest_match, did_you_mean
from swotup.model.settings import DeckLimits, Settings
lazy from swotup.deckfile.files import replacing
lazy from swotup.services.setting_fields import SettingField, setting_fields

# Of any system, since backups travel. In "D:\new", TOML reads a line break.
_WHOLE_PATH = re.compile(r"~|(~?[/\\]|[A-Za-z]:[/\\])[^\0]*")
_DECKS_EXAMPLE = """\
# A deck or a folder can have its own limits. Keep these last in the file.
# [decks."french"]
# new_cards_per_day = 5
# reviews_per_day = 50
"""


def load_settings(file: Path) -> Settings:
    """Returns the settings in the file, or the defaults if there is no file."""
    return _parse(file, _read(file))


def change_settings(file: Path, **changes: object) -> Settings:
    """Saves the changes and returns the new settings. The user's comments stay."""
    text = _read(file)
    _parse(file, text)  # For its clear message, if the file is invalid already.
    document = tomlkit.parse(text)
    for name, value in msgspec.json.decode(msgspec.json.encode(changes)).items():
        _assign(document, name, value)
    changed_text = tomlkit.dumps(document)
    settings = _parse(file, changed_text)
    _write(file, changed_text)
    return settings


def write_default_settings(file: Path) -> None:
    """Writes every setting with its default value, under a comment that describes it."""
    text = ""
    for field in setting_fields().values():
        choices = (
            f" One of {field.allowed}." if field.choices and isinstance(field.default, str) else ""
        )
        text += f"# {field.description}{choices}\n{field.name} = {_toml(field.default)}\n\n"
    _write(file, text + _DECKS_EXAMPLE)


def _assign(table: MutableMapping[str, Any], key: str, value: object) -> None:
    """Sets a value. A table is changed key by key, which keeps its comments, or goes if empty."""
    if value == {}:
        table.pop(key, None)
    elif isinstance(value, dict) and isinstance(inner := table.get(key), MutableMapping):
        for name, item in value.items():
            _assign(inner, name, item)
        for name in inner.keys() - value.keys():
            del inner[name]
    else:
        table[key] = value


def _toml(value: object) -> str:
    return msgspec.json.encode(value).decode()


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
    except msgspec.ValidationError as error:
        raise UserError(f"{file}: {_explain(msgspec.toml.decode(text)) or error}") from None
    except msgspec.DecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise UserError(f"{file}: {error}, in: {line.strip()}") from None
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


def _explain(values: dict[str, Any]) -> str:
    """Names the first wrong setting in a file, and says what would be right."""
    decks, fields = values.pop("decks", {}), setting_fields()
    if problem := _first_problem(values, fields, ["decks"]):
        return problem
    limits = {name: fields[name] for name in DeckLimits.__struct_fields__}
    for name, own in decks.items() if isinstance(decks, dict) else [("", None)]:
        if not isinstance(own, dict):
            return 'decks: write [decks."NAME"], and below it ' + " or ".join(limits) + "."
        if problem := _first_problem(own, limits, []):
            return f'[decks."{name}"]: {problem}'
    return ""


def _first_problem(
    values: Mapping[str, object], fields: Mapping[str, SettingField], tables: list[str]
) -> str:
    for name, value in values.items():
        if name in fields:
            if not fields[name].accepts(value):
                default = f" The default is {_toml(fields[name].default)}." if tables else ""
                return fields[name].refusal(_toml(value)) + default
        elif name in setting_fields():
            return f"{name} is not for one deck. Move it above the first [decks] line."
        else:
            known = [*fields, *tables]
            listed = f"The settings here are {', '.join(known)}."
            return f'unknown setting "{name}". {did_you_mean(closest_match(name, known), listed)}'
    return ""
