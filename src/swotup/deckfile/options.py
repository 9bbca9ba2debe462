"""The keys on typing that stand on a card, or at the top of a deck for all its cards."""

from collections.abc import Container, Mapping
from typing import Any

from msgspec.structs import replace

from swotup.deckfile import keys
from swotup.deckfile.values import Fields, Values, YamlMap
from swotup.model.notes import AnyNote, Parts, WordNote

type Options = Mapping[str, bool]
"""The values of those of `keys.OPTIONS` that are set."""


def read_options(values: Values, fields: Fields, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: values.flag(fields[name]) for name in names if name in fields}


def write_options(note: WordNote) -> YamlMap:
    found = {name: getattr(note, name, None) for name in keys.OPTIONS}
    return {name: str(value).lower() for name, value in found.items() if value is not None}


def with_options(note: AnyNote, deck: Options) -> AnyNote:
    """Returns the note with its deck's options where it has none of its own, if they affect it."""
    if not (deck and isinstance(note, WordNote)):
        return note
    unset = {name: value for name, value in deck.items() if getattr(note, name, False) is None}
    is_typed = isinstance(note, Parts) or unset.get("type_in", getattr(note, "type_in", True))
    if not is_typed:
        return note
    return replace(note, **unset)


def without_options(note: AnyNote, deck: Options, keep: Container[str] = ()) -> AnyNote:
    """Returns the note without the options that its deck would give it anyway."""
    same = [name for name in deck if name not in keep and getattr(note, name, None) == deck[name]]
    return replace(note, **dict.fromkeys(same)) if same else note
