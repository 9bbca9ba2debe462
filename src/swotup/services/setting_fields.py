"""What each setting takes, read from its declaration: for messages, the file and the screen."""

import csv
import io
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from swotup.errors import UserError
from swotup.model.settings import Settings


class SettingField(NamedTuple):
    name: str
    description: str
    default: object
    annotation: Any
    allowed: str
    """The right values, in words."""
    choices: tuple[object, ...] = ()

    def accepts(self, value: object) -> bool:
        try:
            msgspec.convert(value, self.annotation)
        except msgspec.ValidationError:
            return False
        return True

    def refusal(self, shown: str) -> str:
        return f"{self.name}: {shown} is not allowed. Use {self.allowed}."

    def parse(self, typed: str) -> object:
        """Returns the value that is typed as `as_typed` shows it. Raises UserError if wrong."""
        typed = typed.strip()
        if isinstance(self.default, tuple):
            items = next(csv.reader([typed], skipinitialspace=True), [])
            return tuple(item.strip() for item in items if item.strip())
        try:
            return msgspec.convert(typed, self.annotation, strict=False)
        except msgspec.ValidationError:
            raise UserError(self.refusal(f'"{typed}"')) from None


def as_typed(value: object) -> str:
    """Returns a setting's value as a user would type it; a list has commas between its items."""
    if isinstance(value, tuple):
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()
    return str(value).lower() if isinstance(value, bool) else str(value)


@cache
def setting_fields() -> dict[str, SettingField]:
    """Returns the settings by name, in their declared order, without the decks' own limits."""
    fields = {}
    for field in msgspec.structs.fields(Settings):
        if isinstance(info := inspect.type_info(field.type), inspect.Metadata):
            description = (info.extra_json_schema or {})["description"]
            fields[field.name] = SettingField(
                field.name, description, field.default, field.type, *_allowed(info.type)
            )
    return fields


def _allowed(kind: inspect.Type) -> tuple[str, tuple[object, ...]]:
    """Returns the right values in words and, if they are few, one by one."""
    match kind:
        case inspect.IntType(ge=least, le=most):
            upper = f" to {most}" if most and most < 10**9 else " up"
            return f"a whole number from {least}{upper}", ()
        case inspect.FloatType(ge=low, le=high):
            return f"a number from {low:g} to {high:g}", ()
        case inspect.LiteralType(values=values):
            *most_of, last = (f'"{value}"' for value in values)
            return f"{', '.join(most_of)} or {last}", values
        case inspect.BoolType():
            return "true or false", (True, False)
        case inspect.VarTupleType():
            return 'a list, such as ["one", "two"]', ()
        case _:
            return "text in quotes", ()
