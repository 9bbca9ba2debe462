"""Writes notes as YAML that a person might have written."""

from collections.abc import Iterable, Sequence

from swotup.deckfile.kinds import note_fields
from swotup.deckfile.lessons import lesson_fields
from swotup.deckfile.quoting import in_block, in_flow, inline
from swotup.deckfile.values import YamlMap, non_empty
from swotup.model.notes import AnyNote, Lesson, YamlValue

_WIDTH = 80


def deck_text(
    cards: Iterable[AnyNote], title: str = "", description: str = "", tags: Sequence[str] = ()
) -> str:
    """Returns the text of a whole deck file."""
    head = non_empty({"title": title, "description": description, "tags": list(tags)})
    header = "".join(f"{key}:{block(value, '')}\n" for key, value in head.items())
    body = "\n".join(note_text(note, "  ") for note in cards)
    return f"{header}\ncards:\n{body}".lstrip("\n")


def note_text(note: AnyNote, indent: str = "") -> str:
    """Returns the note as one item of a YAML list, ending in a newline."""
    return f"{indent}- {pairs(note_fields(note), indent + '  ')}\n"


def lesson_text(lesson: Lesson, indent: str = "") -> str:
    """Returns the lesson as one item of a YAML list, ending in a newline."""
    return f"{indent}- {pairs(lesson_fields(lesson), indent + '  ')}\n"


def pairs(values: YamlMap, margin: str) -> str:
    """Returns a YAML map with a key a line, each but the first indented by `margin`."""
    return f"\n{margin}".join([f"{key}:{block(value, margin)}" for key, value in values.items()])


def block(value: YamlValue, margin: str) -> str:
    """Returns what follows the colon of a key that is indented by `margin`."""
    inner = margin + "  "
    if isinstance(value, str):
        return " " + in_block(value, inner)
    line = flow(value)
    if len(line) <= _WIDTH and (isinstance(value, dict) or "'" not in line):
        return " " + line
    if isinstance(value, dict):
        return f"\n{inner}" + pairs({inline(key): item for key, item in value.items()}, inner)
    return "".join(f"\n{inner}- {_item(item, inner + '  ')}" for item in value)


def _item(value: YamlValue, margin: str) -> str:
    """Returns what follows the dash of a list's item. A long map, such as a part, takes lines."""
    if isinstance(value, str):
        return in_block(value, margin)
    line = flow(value)
    if isinstance(value, dict) and len(line) > _WIDTH:
        return pairs({inline(key): item for key, item in value.items()}, margin)
    return line


def flow(value: YamlValue) -> str:
    """Returns the value as YAML on one line, with lists and maps in brackets."""
    if isinstance(value, str):
        return in_flow(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{in_flow(k)}: {flow(item)}" for k, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]"
