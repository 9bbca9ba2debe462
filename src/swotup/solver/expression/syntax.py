"""Arithmetic as people write it, read into a syntax tree."""

import ast
import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from swotup.errors import UserError
from swotup.solver.expression.functions import FUNCTIONS

MAX_CHARACTERS = 1000
MAX_DEPTH = 100

_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿˣ]+")
_FRACTION = re.compile("(?:([0-9]+) ?)?([¼-¾⅐-⅞])")
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", "")
    | {"≤": "<=", "≥": ">=", "≠": "!=", "π": " pi ", "√": " sqrt "}
)
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<name>[^\W\d]\w*)|(?P<postfix>!(?!=)|°|%(?=\s*(?:$|[)\],*/+])))"
    r"|(?P<sign>\*\*|//|[<>=!]=|[-+*/%@^<>=,:()\[\]])|\S"
)
_KEYWORDS = frozenset(("and", "or", "not", "if", "else"))
_PYTHON = {"^": "**", "=": "=="}
# Written as attributes, these bind as tightly as on paper. A formula cannot write one itself.
_POSTFIX = {"!": ".factorial", "°": ".radians", "%": ".percent"}
_BINARY = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult)
_ALLOWED = (
    *(ast.Constant, ast.Name, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp),
    *(ast.Call, ast.List, ast.Tuple, ast.Subscript, ast.Slice, ast.Attribute),
    *(ast.Load, ast.unaryop, ast.boolop, ast.cmpop, *_BINARY),
)


def plain(source: str) -> str:
    """With keyboard signs for typographic ones: `3²` is `3^2`, and `1½` is `(1+1/2)`."""
    if source.isascii():
        return source
    # NFKC alone would turn 3² into 32.
    source = _SUPERSCRIPT.sub(lambda match: f"^({match[0]})", source)
    source = _FRACTION.sub(lambda m: f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})", source)
    return unicodedata.normalize("NFKC", source).translate(_SIGNS)


@lru_cache(maxsize=512)
def parse(source: str) -> ast.expr:
    """A tree of the allowed nodes, whose numbers are floats and whose calls are to FUNCTIONS."""
    if len(source) > MAX_CHARACTERS:
        raise UserError(f"a formula holds at most {MAX_CHARACTERS:,} characters. Split it up.")
    if not source.strip():
        raise UserError("the formula is empty.")
    python = _as_python(plain(source))
    if python.count("(") != python.count(")") or python.count("[") != python.count("]"):
        raise UserError("the brackets do not match.")
    try:
        tree = ast.parse(python, mode="eval").body
    except SyntaxError, RecursionError, MemoryError:
        raise UserError("this is not complete arithmetic. Look for a stray sign.") from None
    _check(tree, 0)
    return tree


def _as_python(source: str) -> str:
    words: list[str] = []
    operand = function = ""
    for match in _TOKEN.finditer(source):
        token, kind = match[0], match.lastgroup
        if kind is None:
            advice = " Write functions as mean(x) or transpose(x)." if token == "." else ""
            raise UserError(f"{token!r} has no meaning here.{advice}")
        if token in _KEYWORDS:
            kind = "sign"
        if kind == "postfix":
            if words[-1:] == [".factorial"]:
                raise UserError('"!!" could mean several things. Use brackets.')
            words.append(_POSTFIX[token])
            function = ""
            continue
        if operand and kind == "number" and words[-1] != ")":
            raise UserError(f'a sign is missing between "{operand}" and "{token}".')
        if operand and (kind != "sign" or (token == "(" and not function)):
            words.append("*")
        if kind == "number":
            if math.isinf(float(token)):
                raise UserError("a number is too large.")
            words.append(repr(float(token)))
        elif kind == "name":
            # The prefix frees Python's keywords, such as lambda, for use as names.
            words.append(f"_{token}")
        else:
            words.append(_PYTHON.get(token, token))
        operand = token if kind != "sign" or token in (")", "]") else ""
        function = token if token in FUNCTIONS else ""
    return " ".join(words)


def _check(node: ast.AST, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise UserError(f"a formula nests at most {MAX_DEPTH} operations. Split it up.")
    if not isinstance(node, _ALLOWED):
        raise UserError("this is not arithmetic. Look for a stray sign.")
    if isinstance(node, ast.Name):
        node.id = node.id[1:]
    for child in ast.iter_child_nodes(node):
        _check(child, depth + 1)
    if isinstance(node, ast.Call):
        assert isinstance(node.func, ast.Name)
        name, function = node.func.id, FUNCTIONS[node.func.id]
        if name == "log" and len(node.args) == 1:
            raise UserError('"log" could mean several things. Write ln, log2 or log10.')
        if not function.least <= len(node.args) <= function.most:
            raise UserError(f"{name} cannot take {len(node.args)} values.")


def is_name(text: str) -> bool:
    return text.isidentifier() and text not in _KEYWORDS and plain(text) == text


def is_numeral(source: str) -> bool:
    tree = parse(source)
    return isinstance(tree.operand if isinstance(tree, ast.UnaryOp) else tree, ast.Constant)


def names_in(source: str) -> list[str]:
    """The names that a formula reads, without the functions that it calls."""
    nodes = list(ast.walk(parse(source)))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return list(dict.fromkeys(n.id for n in nodes if isinstance(n, ast.Name) and n not in called))


def substitute(source: str, shown: Mapping[str, str]) -> str:
    """The formula with each name's value written in its place."""
    if len(source) > MAX_CHARACTERS:
        return source
    text = plain(source)

    def replace(match: re.Match[str]) -> str:
        name, before, after = match[0], text[: match.start()].rstrip(), text[match.end() :].lstrip()
        if name not in shown or (name in FUNCTIONS and after.startswith("(")):
            return name
        last_word = re.search(r"\w*$", before[-5:])
        implied = before.endswith((")", "]")) or (
            last_word and last_word[0] not in {"", *_KEYWORDS}
        )
        enclosed = before.endswith(("(", ",", "[")) and after.startswith((")", ",", "]"))
        negative = shown[name].startswith("-") and not enclosed
        return f"({shown[name]})" if implied or negative else shown[name]

    return _TOKEN.sub(replace, text)
