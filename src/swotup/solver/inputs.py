"""A calculation's inputs: read from what a user typed, and checked."""

import math
import re
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from swotup.errors import UserError, closest_match, did_you_mean
from swotup.model.notes import YamlValue

MAX_VALUES = 2_000
MAX_CHARACTERS = 50_000
MAX_DEPTH = 4
LARGEST = 1e12
GAPS = frozenset({"", "nan", "na", "n/a", "none", "null", "missing", "?", "-", "_"})

_SHAPES = ("one value", "a list, such as 1,2,3", "rows, such as [[1,2],[3,4]]", "nested lists")
_NAME = re.compile(r"""(?:^|[ ,;])["']?([^\W\d][\w-]{0,40}) ?=""")
_DECIMAL_COMMA = re.compile(r"[-+]?(0,\d+|\d+,(\d{1,2}|\d{4,}))")


class InputSpec(NamedTuple):
    """What one input of a calculation accepts: its shape, and its range or choices."""

    about: str
    depths: tuple[int, ...] = (0,)
    """How deeply its lists may nest: 0 for one value, 1 for a list, 2 for rows."""
    low: float = -LARGEST
    high: float = LARGEST
    whole: bool = False
    gaps: bool = False
    text: bool = False
    longest: int = 40
    options: tuple[str, ...] = ()
    ragged: bool = False
    """A list of matrices, each with a shape of its own."""

    def read(self, typed: YamlValue) -> Any:
        """Parses and checks a typed value, and returns it as JSON holds it."""
        tree = _split(typed, listed=self.depths != (0,), gaps=self.gaps)
        depth = _depth(tree)
        while depth > max(self.depths) and len(tree) == 1:
            tree, depth = tree[0], depth - 1
        if depth not in self.depths:
            deeper = [allowed for allowed in self.depths if allowed > depth]
            if not deeper:
                raise UserError(f"expected {_SHAPES[min(max(self.depths), 3)]}.")
            for _ in range(min(deeper) - depth):
                tree = [tree]
        shapes = [_shape(part) for part in (tree if self.ragged else [tree])]
        if sum(map(math.prod, shapes)) > MAX_VALUES:
            raise UserError(f"more than {MAX_VALUES:,} values. Use fewer.")
        return self._cells(tree)

    def load(self, value: Any) -> Any:
        """Converts a parsed value to NumPy, whose floats let a mistake divide by zero."""
        if self.text:
            return value
        if self.ragged:
            return [np.array(part, dtype=float) for part in value]
        if isinstance(value, list):
            return np.array(value, dtype=float)
        return int(value) if self.whole else np.float64(value)

    def _cells(self, tree: YamlValue) -> Any:
        if isinstance(tree, list):
            return [self._cells(part) for part in tree]
        if self.options:
            return resolve_name(tree, self.options, "choice")
        if self.text:
            if not tree or len(tree) > self.longest or not tree.isprintable():
                raise UserError(f"write 1 to {self.longest} printable characters.")
            return tree
        if self.gaps and tree.lower() in GAPS:
            return None
        value = _number(tree)
        if self.whole and value != round(value):
            raise UserError(f"{tree} is not a whole number.")
        if value < self.low:
            fault = "negative" if value < 0 <= self.low else "too small"
            raise UserError(f"{tree} is {fault}; the least allowed is {self.low:g}.")
        if value > self.high:
            raise UserError(f"{tree} is too large; the most allowed is {self.high:g}.")
        return int(value) if value == round(value) else value


def scalar(about: str, low: float = -LARGEST, high: float = LARGEST) -> InputSpec:
    return InputSpec(about, low=low, high=high)


def count(about: str, low: int = 0, high: float = 1e9) -> InputSpec:
    return InputSpec(about, low=low, high=high, whole=True)


def vector(about: str, low: float = -LARGEST, high: float = LARGEST) -> InputSpec:
    return InputSpec(about, (1,), low, high)


def counts(
    about: str, low: int = 0, high: float = 1e9, depths: tuple[int, ...] = (1,)
) -> InputSpec:
    """Declares a list of whole numbers."""
    return InputSpec(about, depths, low, high, whole=True)


def column(about: str) -> InputSpec:
    """Declares a list of numbers in which some may be missing."""
    return InputSpec(f"{about}; ? marks a gap", (1,), gaps=True)


def rows(about: str) -> InputSpec:
    """Declares a matrix, or a flat list that the calculation reads as a row or a column."""
    return InputSpec(about, (1, 2))


def matrices(about: str) -> InputSpec:
    return InputSpec(about, (3,), ragged=True)


def names(about: str) -> InputSpec:
    """Declares a list of words."""
    return InputSpec(about, (1,), text=True)


def choice(*options: str) -> InputSpec:
    return InputSpec(f"{', '.join(options[:-1])} or {options[-1]}", text=True, options=options)


def resolve_name(typed: str, known: Collection[str], what: str) -> str:
    """Returns the known name that was typed, ignoring case and hyphens, or raises a UserError."""
    spellings = {_bare(name): name for name in known}
    bare = _bare(typed[:100])
    if bare in spellings:
        return spellings[bare]
    containing = (name for name in spellings if len(bare) > 2 and bare in name)
    near = closest_match(bare, spellings) or next(containing, None)
    suggestion = f"{did_you_mean(spellings[near])} " if near else ""
    listing = "`swotup solve` lists them all."
    if len(spellings) < 20:
        listing = f"Choose from: {', '.join(known)}."
    raise UserError(f'unknown {what} "{typed[:40]}". {suggestion}{listing}')


def parse_pairs(line: str) -> dict[str, str]:
    """Splits `x=1,2 alpha=0.1` into names and values. Spaces and quotes are allowed."""
    before, *parts = _NAME.split(" ".join(line.split()))
    if before.strip():
        raise UserError(f'"{before.strip()[:40]}" has no name. Write each input as name=value.')
    typed = {}
    for name, value in zip(parts[::2], parts[1::2], strict=True):
        if name in typed:
            raise UserError(f"{name[:40]} is given twice. Keep one.")
        typed[name] = value.strip(" \"',;")
    return typed


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _number(text: str) -> float:
    top, slash, bottom = text.replace("−", "-").removesuffix("%").partition("/")
    if _DECIMAL_COMMA.fullmatch(top):
        top = top.replace(",", ".")
    try:
        value = float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
    except ZeroDivisionError:
        raise UserError(f"{text[:40]} divides by zero.") from None
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise UserError(f'"{text[:40]}" is not a number. Write it like 1200, 0.25 or 1/4.')
    return value


def _split(typed: YamlValue, *, listed: bool, gaps: bool, depth: int = 0) -> YamlValue:
    """Parses `1,2,3`, `1 2; 3 4`, JSON or a deck's lists into nested lists of text."""
    if depth > MAX_DEPTH:
        raise UserError(f"lists nest at most {MAX_DEPTH} deep.")
    if isinstance(typed, dict):
        raise UserError("expected a value or a list, not `name: value` pairs.")
    if isinstance(typed, list | tuple):
        return [_split(part, listed=False, gaps=gaps, depth=depth + 1) for part in typed]
    text = str(typed).strip()
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"longer than {MAX_CHARACTERS:,} characters. Use fewer values.")
    if not listed and not text.startswith("["):
        return text
    if ";" in text:
        return [_bracketed(row, gaps) for row in text.strip("[]();").split(";")]
    return _bracketed(text, gaps)


def _bracketed(text: str, gaps: bool) -> YamlValue:
    """Parses values with brackets, commas or spaces into nested lists of text."""
    stack: list[list[YamlValue]] = [[]]
    for piece in re.split(r"([\[\]()])", text):
        if piece in ("[", "("):
            stack.append([])
        elif piece in ("]", ")") and len(stack) > 1:
            closed = stack.pop()
            stack[-1].append(closed)
        elif piece in ("]", ")") or len(stack) > MAX_DEPTH + 1:
            raise UserError(f"the brackets do not match, or nest more than {MAX_DEPTH} deep.")
        elif piece.strip(", \t\n"):
            cells = piece.split(",") if "," in piece else piece.split()
            if not gaps and not cells[-1].strip():
                cells.pop()
            stack[-1] += [cell.strip().strip("\"'") for cell in cells]
    if len(stack) > 1:
        raise UserError("the brackets do not match.")
    tree = stack[0]
    return tree[0] if len(tree) == 1 else tree


def _depth(tree: YamlValue) -> int:
    if not isinstance(tree, list):
        return 0
    if not tree:
        raise UserError("a list is empty. Give it at least one value.")
    return 1 + _depth(tree[0])


def _shape(tree: YamlValue) -> tuple[int, ...]:
    if not isinstance(tree, list):
        return ()
    shapes = {_shape(part) for part in tree}
    if len(shapes) != 1:
        raise UserError("the rows differ in length. Give every row the same number of values.")
    return (len(tree), *shapes.pop())
