"""Reads and writes the lessons that stand between a deck's cards."""

from typing import NamedTuple

from swotup.deckfile import keys
from swotup.deckfile.kinds import KINDS_BY_KEY
from swotup.deckfile.plots import read_plot, write_plot
from swotup.deckfile.values import Values, YamlMap, non_empty
from swotup.deckfile.yaml_tree import Node
from swotup.model.notes import Lesson, Solver

LESSON_KEYS = ("lesson", "text", "example", "ask", "with", "plot")


class ParsedLesson(NamedTuple):
    lesson: Lesson
    position: int
    """That of the first note below it."""
    node: Node


def is_lesson(nodes: list[Node]) -> bool:
    """Returns whether a map's keys are a lesson's. A card may have `lesson` too, or be the word."""
    names = {keys.canonical(node.key) for node in nodes}
    asks = "question" in names or not names.isdisjoint(KINDS_BY_KEY)
    return "lesson" in names and len(names) > 1 and not asks


def read_lesson(values: Values, node: Node) -> Lesson:
    """Returns the lesson, which may be incomplete if `values.errors` went up."""
    errors = values.errors
    fields = values.fields(node.children or [], LESSON_KEYS)
    example = None
    if "example" in fields:
        fixed = values.pairs(fields.get("with"), "{tp: 30}")
        example = Solver(
            solver=values.required_text(fields["example"]),
            ask=values.text(fields.get("ask")),
            fixed={name: values.tree(value) for name, value in fixed.items()},
        )
    plot = read_plot(values, fields["plot"]) if "plot" in fields else None
    text = values.text(fields.get("text"))
    if not (text or example or plot) and errors == values.errors:
        values.error(node, 'this lesson is empty. Add "text:" under its title.')
    return Lesson(values.required_text(fields["lesson"]), text, example, plot)


def lesson_fields(lesson: Lesson) -> YamlMap:
    """Returns the keys with which a lesson is written."""
    fields: YamlMap = {"lesson": lesson.title, "text": lesson.text}
    if example := lesson.example:
        fields |= {"example": example.solver, "ask": example.ask, "with": example.fixed}
    return non_empty({**fields, "plot": lesson.plot and write_plot(lesson.plot)})
