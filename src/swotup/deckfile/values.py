"""Takes values of the expected shape out of the tree, and reports those that have another."""

import math

from swotup.deckfile import keys
from swotup.deckfile.diagnostics import NO_SPACE, advise_quoting, special_start, with_value_quoted
from swotup.deckfile.files import MAX_PROBLEMS
from swotup.deckfile.yaml_tree import Node, line_at
from swotup.errors import did_you_mean
from swotup.model.card import Problem
from swotup.model.notes import YamlValue

type Fields = dict[str, Node]
"""The values of a map as parsed, by their keys."""
type YamlMap = dict[str, YamlValue]

_YES = frozenset({"true", "yes", "on", "y", "1"})
_NO = frozenset({"false", "no", "off", "n", "0", ""})


class Values:
    """Reads nodes as values. One of the wrong shape is reported, and comes back empty."""

    def __init__(self, source: str, problems: list[Problem], card_keys: keys.KnownKeys) -> None:
        self.source = source
        self.problems = problems
        self.errors = 0
        self._card_keys = card_keys
        self._warned: set[str] = set()
        self._unknown_keys: set[str] = set()

    def error(self, node: Node, message: str) -> None:
        """Counts an error, and reports it unless the parser has already reported this value."""
        self.errors += 1
        if not node.faulty or node.is_map:
            self.problems.append(Problem(node.line, message))

    def warn(self, node: Node, message: str) -> None:
        """Reports a warning, only once however many cards earn it."""
        if message not in self._warned:
            self._warned.add(message)
            self.problems.append(Problem(node.line, message, warning=True))

    def report_repeated(self, node: Node, first: Node, remedy: str) -> None:
        self.errors += 1
        message = f'"{node.key[:80]}" is on line {first.line} and again on line {node.line}.'
        self.problems.append(Problem(node.line, f"{message} {remedy}"))

    def fields(self, nodes: list[Node], known: keys.KnownKeys, remedy: str = "Keep one.") -> Fields:
        """Returns the nodes with known keys, by their usual names, and reports the others."""
        found: Fields = {}
        for node in nodes:
            key = node.key if node.key in known else keys.canonical(node.key)
            if key in found:
                self.report_repeated(node, found[key], remedy)
            elif key in known:
                found[key] = node
            elif node.key or not node.faulty:
                self._report_unknown(node, known)
        return found

    def _report_unknown(self, node: Node, known: keys.KnownKeys) -> None:
        key = node.key[:80]
        if len(self._unknown_keys) < MAX_PROBLEMS:
            self._unknown_keys.add(key)
        if key not in self._unknown_keys:
            # Looking for the key that was meant is slow.
            self.error(node, f"this file has over {MAX_PROBLEMS:,} different unknown keys.")
        elif key[:1] == "-" and keys.canonical(key[1:]) in self._card_keys:
            self.error(node, NO_SPACE)
        elif node.end == node.value_start and self.source[node.end - 1 : node.end] != ":":
            self.error(node, f'a comma ends the text before "{key}". Put the text in quotes.')
        elif meant := keys.nearest(key.lower(), known):
            self.error(node, f'unknown key "{key}". {did_you_mean(meant)}')
        else:
            self.warn(node, f'unknown key "{key}" is ignored. Remove it, or make it a comment.')

    def pairs(self, node: Node | None, example: str) -> Fields:
        """Returns the entries of a map whose keys the writer chooses, and reports repeats."""
        found: Fields = {}
        for child in self.map(node, example):
            if (first := found.setdefault(child.key, child)) is not child:
                self.report_repeated(child, first, "Keep one.")
        return found

    def map(self, node: Node | None, example: str) -> list[Node]:
        """Returns the children of a map. Anything else is reported, with `example` as a model."""
        if node is None:
            return []
        if node.is_map:
            return node.children or []
        if node.text or node.children:
            self.error(node, f"this needs names with values, such as {example}.")
        return []

    def text(self, node: Node | None) -> str:
        """Returns the node's text. A dashed list is taken for a Markdown list."""
        if node is None:
            return ""
        if node.children is None:
            return node.text
        if not (node.flow or node.is_map) and all(item.children is None for item in node.children):
            return "\n".join("- " + item.text.replace("\n", "\n  ") for item in node.children)
        self.report_not_text(node)
        return ""

    def report_not_text(self, node: Node) -> None:
        self.errors += 1
        if node.faulty:
            return
        line, mark = line_at(self.source, node.value_start), self.source[node.value_start]
        if mark in "[{":
            message = advise_quoting(special_start(mark), line)
        elif not node.key:
            message = "a colon inside this item reads as a key. Put the item in single quotes."
        else:
            message = f'"{node.key[:80]}" needs text. For several lines, put | after its colon.'
        self.problems.append(Problem(node.line, message))

    def required_text(self, node: Node) -> str:
        if node.text.strip():
            return node.text
        errors = self.errors
        text = self.text(node)
        if errors == self.errors and not text.strip():
            line = line_at(self.source, node.value_start)
            if self.source.startswith(" #", node.end):
                self.error(
                    node, f"# starts a comment here. Quote the text: {with_value_quoted(line)}"
                )
            else:
                name = f'"{node.key[:80]}"' if node.key else "an item"
                self.error(node, f"{name} is empty. Write its text.")
        return text

    def texts(self, node: Node | None) -> tuple[str, ...]:
        """Returns the items of a list, or a lone text as one item."""
        if node is None:
            return ()
        if node.children is None or node.is_map:
            text = self.text(node)
            return (text,) if text else ()
        found = [item.text for item in node.children]
        if node.flow and "(" in "".join(found) and _was_split_in_brackets(found):
            self.error(node, "a comma inside an item splits it in two. Put the item in quotes.")
        if all(map(str.strip, found)):
            return tuple(found)
        return tuple(self.required_text(item) for item in node.children)

    def required_list(self, node: Node) -> tuple[str, ...]:
        if node.children == []:
            self.error(node, f'"{node.key}" is empty. List its items.')
        return (self.required_text(node),) if node.children is None else self.texts(node)

    def tags(self, node: Node | None) -> tuple[str, ...]:
        if node is not None and node.children is None:
            return split_tags(node.text)
        return tuple(dict.fromkeys(self.texts(node)))

    def flag(self, node: Node | None) -> bool:
        word = self.text(node).lower()
        if node is not None and word not in _YES and word not in _NO:
            self.error(node, f'"{node.key}" must be true or false.')
        return word in _YES

    def tree(self, node: Node) -> YamlValue:
        """Returns the node as text, or as nested lists and dicts of text."""
        if node.children is None:
            return self.required_text(node)
        if node.is_map:
            return {key: self.tree(child) for key, child in self.pairs(node, "").items()}
        return [self.tree(child) for child in node.children]

    def point(self, node: Node) -> tuple[float, float]:
        try:
            first, second = (float(item.text) for item in node.children or ())
        except ValueError:
            first = second = math.nan
        if not (math.isfinite(first) and math.isfinite(second)):
            self.error(node, "this needs two numbers, such as [0, 1].")
        return first, second


def non_empty(values: YamlMap) -> YamlMap:
    """Returns the map without its false values, such as empty texts, which need no key."""
    return {key: value for key, value in values.items() if value}


def split_tags(text: str) -> tuple[str, ...]:
    """Splits tags at commas, or at spaces if there is no comma."""
    found = map(str.strip, text.split("," if "," in text else None))
    return tuple(dict.fromkeys(filter(None, found)))


def _was_split_in_brackets(items: list[str]) -> bool:
    """Returns whether a comma cut an item in two, as in `[f(x, y), z]`."""
    unclosed = False
    for item in items:
        balance = item.count("(") - item.count(")")
        if unclosed and balance < 0:
            return True
        unclosed |= balance > 0
    return False
