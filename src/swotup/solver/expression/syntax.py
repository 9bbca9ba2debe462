"""Parses arithmetic as people write it into a syntax tree."""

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
_OPERATORS = (ast.unaryop, ast.boolop, ast.cmpop, *_BINARY)
_OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Attribute)
_VALUES = (ast.Constant, ast.Name, ast.Load, ast.List, ast.Tuple, ast.Subscript, ast.Slice)
_ALLOWED = _OPERATORS + _OPERATIONS + _VALUES


def keyboard_form(source: str) -> str:
    """Replaces typographic signs with keyboard ones: `3²` gives `3^(2)`, `1½` gives `(1+1/2)`."""
    if source.isascii():
        return source
    # NFKC alone would turn 3² into 32.
    source = _SUPERSCRIPT.sub(lambda match: f"^({match[0]})", source)
    source = _FRACTION.sub(lambda m: f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})", source)
    return unicodedata.normalize("NFKC", source).translate(_SIGNS)


@lru_cache(maxsize=512)
def parse(source: str) -> ast.expr:
    """Parses a formula into a tree of allowed nodes, with floats and calls to FUNCTIONS only."""
    if len(source) > MAX_CHARACTERS:
        raise UserError(f"a formula holds at most {MAX_CHARACTERS:,} characters. Split it up.")
    if not source.strip():
        raise UserError("the formula is empty.")
    python = _as_python(keyboard_form(source))
    if python.count("(") != python.count(")") or python.count("[") != python.count("]"):
        raise UserError("the brackets do not match.")
    try:
        tree = ast.parse(python, mode="eval").body
    except SyntaxError, RecursionError, MemoryError:
        raise UserError("this is not complete arithmetic. Look for a stray sign.") from None
    _check(tree, 0)
    return tree


def _as_python(source: str) -> str:
    """Rewrites a formula as Python, spelling out `^`, `5!` and products such as `2x`."""
    words: list[str] = []
    operand = function = ""
    for match in _TOKEN.finditer(source):
        token, category = match[0], match.lastgroup
        if category is None:
            advice = " Write functions as mean(x) or transpose(x)." if token == "." else ""
            raise UserError(f"{token!r} has no meaning here.{advice}")
        if token in _KEYWORDS:
            category = "sign"
        if category == "postfix":
            if words[-1:] == [".factorial"]:
                raise UserError('"!!" could mean several things. Use brackets.')
            words.append(_POSTFIX[token])
            function = ""
            continue
        if operand and category == "number" and words[-1] != ")":
            raise UserError(f'a sign is missing between "{operand}" and "{token}".')
        if operand and (category != "sign" or (token == "(" and not function)):
            words.append("*")
        if category == "number":
            if math.isinf(float(token)):
                raise UserError("a number is too large.")
            words.append(repr(float(token)))
        elif category == "name":
            # The prefix frees Python's keywords, such as lambda, for use as names.
            words.append(f"_{token}")
        else:
            words.append(_PYTHON.get(token, token))
        operand = token if category != "sign" or token in (")", "]") else ""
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
    """Returns whether a formula can use the text as a variable's name."""
    return text.isidentifier() and text not in _KEYWORDS and keyboard_form(text) == text


def is_numeral(source: str) -> bool:
    """Returns whether a formula is a single number, with or without a sign."""
    tree = parse(source)
    return isinstance(tree.operand if isinstance(tree, ast.UnaryOp) else tree, ast.Constant)


def names_in(source: str) -> list[str]:
    """Returns the names that a formula reads, without the functions that it calls."""
    nodes = list(ast.walk(parse(source)))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return list(dict.fromkeys(n.id for n in nodes if isinstance(n, ast.Name) and n not in called))


def substitute(source: str, shown: Mapping[str, str]) -> str:
    """Returns the formula with each name's value written in its place."""
    if len(source) > MAX_CHARACTERS:
        return source
    text = keyboard_form(source)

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
