"""Notes as YAML that a person might have written."""

from collections.abc import Iterable, Sequence

from swotup.deckfile.quoting import in_block, in_flow, inline
from swotup.model import notes
from swotup.model.notes import AnyNote, Curve, Given, Plot, YamlValue

_WIDTH = 80


def deck_text(
    cards: Iterable[AnyNote], title: str = "", description: str = "", tags: Sequence[str] = ()
) -> str:
    head = _filled({"title": title, "description": description, "tags": list(tags)})
    header = "".join(f"{key}:{block(value, '')}\n" for key, value in head.items())
    body = "\n".join(note_text(note, "  ") for note in cards)
    return f"{header}\ncards:\n{body}".lstrip("\n")


def note_text(note: AnyNote, indent: str = "") -> str:
    """One item of a list of cards, ending in a newline."""
    return f"{indent}- {pairs(fields(note), indent + '  ')}\n"


def pairs(values: dict[str, YamlValue], margin: str) -> str:
    """A key a line. The first line is not indented."""
    return f"\n{margin}".join([f"{key}:{block(value, margin)}" for key, value in values.items()])


def block(value: YamlValue, margin: str) -> str:
    """What follows the colon of a key that stands at `margin`."""
    inner = margin + "  "
    if isinstance(value, str):
        return " " + in_block(value, inner)
    line = flow(value)
    if len(line) <= _WIDTH and (isinstance(value, dict) or "'" not in line):
        return " " + line
    if isinstance(value, dict):
        return f"\n{inner}" + pairs({inline(key): item for key, item in value.items()}, inner)
    items = (
        in_block(item, inner + "  ") if isinstance(item, str) else flow(item) for item in value
    )
    return "".join(f"\n{inner}- {item}" for item in items)


def flow(value: YamlValue) -> str:
    """On one line."""
    if isinstance(value, str):
        return in_flow(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{in_flow(k)}: {flow(item)}" for k, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]"


def fields(note: AnyNote) -> dict[str, YamlValue]:
    """The keys of a card, in the order in which they are written."""
    found = {"question": note.question} if note.question else {}
    found |= _own_fields(note)
    if note.hint or note.explanation or note.plot or note.tags or note.id:
        plot = note.plot and _plot(note.plot)
        prose = {"hint": note.hint, "explanation": note.explanation}
        found |= _filled({**prose, "plot": plot, "tags": note.tags, "id": note.id})
    return found


def _own_fields(note: AnyNote) -> dict[str, YamlValue]:
    match note:
        case notes.Flashcard():
            return (
                {"answer": note.answer, "reverse": "true"}
                if note.reverse
                else {"answer": note.answer}
            )
        case notes.Cloze():
            return {"cloze": note.text}
        case notes.Typed():
            flags = {"case": note.case and "true", "accents": note.accents and "true"}
            return {"typed": _one(note.accepted), **_filled({"reject": note.reject, **flags})}
        case notes.Code():
            return {"code": _one(note.accepted)}
        case notes.Choice():
            return {"choices": note.choices, "answer": _one(note.answers)}
        case notes.Order():
            return {"order": note.items}
        case notes.Number():
            return {"number": note.number, **_measure(note)}
        case notes.Solver():
            return {"solver": note.solver, **_filled({"ask": note.ask, "with": note.fixed})}
        case notes.Formula():
            given = {name: _given(given) for name, given in note.given.items()}
            slips = [{"formula": slip.formula, "say": slip.say} for slip in note.mistakes]
            before = _filled({"given": given, "require": note.require, "steps": note.steps})
            after = _measure(note) | _filled({"mistakes": slips})
            return {**before, "formula": note.formula, **after}


def _measure(note: notes.Number | notes.Formula) -> dict[str, YamlValue]:
    return _filled({"tolerance": note.tolerance, "unit": note.unit})


def _given(given: Given) -> dict[str, YamlValue]:
    limits = {"from": given.low, "to": given.high, "step": given.step}
    return _filled({**limits, "size": _one(given.size), "one_of": given.one_of})


def _plot(plot: Plot) -> dict[str, YamlValue]:
    axes = {"x": plot.x and _point(plot.x), "y": plot.y and _point(plot.y)}
    labels = {"x_label": plot.x_label, "y_label": plot.y_label}
    return _filled({**axes, **labels, "curves": {c.label: _curve(c) for c in plot.curves}})


def _curve(curve: Curve) -> YamlValue:
    points = [_point(point) for point in curve.points]
    return curve.formula or ({"dots": points} if curve.dots else points)


def _point(point: tuple[float, float]) -> list[str]:
    return [repr(number).removesuffix(".0") for number in point]


def _one(texts: tuple[str, ...]) -> YamlValue:
    return texts[0] if len(texts) == 1 else texts


def _filled(values: dict[str, YamlValue]) -> dict[str, YamlValue]:
    return {key: value for key, value in values.items() if value}
