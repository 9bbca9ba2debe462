"""Anki's card templates: `{{Field}}`, `{{filter:Field}}`, `{{#Field}}` and `{{^Field}}`."""

import html
import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from swotup.errors import UserError
from swotup.exchange.result import MAX_NOTE_CHARACTERS, excerpt

_TAG = re.compile(r"\{\{\{?([^{}]*)\}\}")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_BLANK = re.compile(r"(?:\s|</?(?:br|div) ?/?>)*+", re.IGNORECASE)
_MARKUP = re.compile(r"<[^<>]*>")
_RUBY = re.compile(r"(?:^| |(?<=[>\]]))([^ >\[\]]+)\[(?!sound:)([^\[\]]+)\]")
_RUBY_FORMS = {"furigana": r"\1(\2)", "kana": r"\2", "kanji": r"\1"}
_OTHER_BRACES = "{{=<% %>=}}"


class Slot(NamedTuple):
    field: str
    filters: tuple[str, ...]


class Condition(NamedTuple):
    field: str
    wanted: bool
    end: int
    """Where to go on if it fails. Jumps, unlike a tree, nest to any depth."""


type Program = list[str | Slot | Condition]


class TemplateSide(NamedTuple):
    html: str
    hint: str
    typed: str
    """The field that the student is to type."""
    spoken: str
    accents: bool | None = None
    """Whether marks count in what is typed: they do, but for `type:nc`."""


def parse(template: str) -> Program:
    """Compiles a template into a flat list of text, field slots and conditional jumps."""
    if template.lstrip().startswith(_OTHER_BRACES):
        template = template.replace(_OTHER_BRACES, "").replace("<%", "{{").replace("%>", "}}")
    program: Program = []
    opened: list[tuple[int, str, bool]] = []
    for index, piece in enumerate(_TAG.split(_COMMENT.sub("", template))):
        sign, name = piece.strip()[:1], piece.strip()[1:].strip()
        if index % 2 == 0:
            program.append(piece)
        elif sign in ("#", "^"):
            opened.append((len(program), name, sign == "#"))
            program.append("")
        elif sign == "/":
            if not opened or opened[-1][1] != name:
                raise UserError(f"its template closes {excerpt(name)} out of turn")
            start, _, wanted = opened.pop()
            program[start] = Condition(name, wanted, len(program))
        else:
            *filters, field = (part.strip() for part in piece.split(":"))
            program.append(Slot(field, tuple(reversed(filters))))
    if opened:
        raise UserError(f"its template never closes {excerpt(opened[-1][1])}")
    return program


def field_names(program: Program) -> set[str]:
    """Returns the fields that the template shows directly: not as a hint, to type or spoken."""
    slots = (step for step in program if isinstance(step, Slot))
    return {slot.field for slot in slots if not _filtered("", slot.filters)[0]}


def asks_for_gap(program: Program) -> bool:
    """Returns whether the template holds a `{{#c1}}`, and so differs from card to card."""
    names = (step.field for step in program if isinstance(step, Condition))
    return any(re.fullmatch("c[0-9]+", name) for name in names)


def render(
    program: Program,
    fields: Mapping[str, str],
    *,
    front: bool = False,
    without: Container[str] = (),
) -> TemplateSide:
    """Fills a template with a note's fields. Gaps stay as written, and `FrontSide` is empty."""
    parts: dict[str, list[str]] = {"": [], "hint": [], "type": [], "tts": []}
    at = length = 0
    accents = None
    while at < len(program):
        step = program[at]
        at += 1
        if isinstance(step, str):
            parts[""].append(step)
        elif isinstance(step, Condition):
            if _is_blank(fields.get(step.field, "")) == step.wanted:
                at = step.end
        elif step.field not in without:
            place, value = _filtered(fields.get(step.field, ""), step.filters)
            parts["" if place == "hint" and not front else place].append(value)
            length += len(value)
            if place == "type" and accents is None:
                accents = "nc" not in step.filters
            if length > 200 * MAX_NOTE_CHARACTERS:
                raise UserError("its template makes a card that is too long")
    hint, spoken = ("<br>".join(filter(None, parts[place])) for place in ("hint", "tts"))
    return TemplateSide("".join(parts[""]), hint, next(iter(parts["type"]), ""), spoken, accents)


def _is_blank(field: str) -> bool:
    return _BLANK.fullmatch(field) is not None


def plain(field: str) -> str:
    """Returns a field's words on one line, without HTML or sounds."""
    spaced = re.sub(r"(?i)<(?:br|/?div|/?p)\b[^<>]*>|\[sound:[^\[\]]*\]", " ", field)
    return " ".join(html.unescape(_MARKUP.sub("", spaced)).split())


def _filtered(value: str, filters: tuple[str, ...]) -> tuple[str, str]:
    """Applies filters. Returns where the value goes ("", hint, type or tts), and the value."""
    place = ""
    for name in filters:
        if name == "text":
            value = _MARKUP.sub("", value)
        elif name in _RUBY_FORMS:
            value = _RUBY.sub(_RUBY_FORMS[name], value.replace("&nbsp;", " "))
        elif name in ("hint", "type"):
            place = name
        elif name.startswith("tts") or name == "cloze-only":
            place = "tts"
    return place, value
