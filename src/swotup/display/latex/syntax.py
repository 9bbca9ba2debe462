"""Parses a formula. It refuses what it does not know, since a guess could change the meaning."""

import re
import unicodedata
from dataclasses import replace

from pylatexenc.latex2text import fmt_math_text_style

from swotup.display.latex import symbols, tree
from swotup.display.latex.symbols import Role
from swotup.display.latex.tree import Atom, Fenced, Grid, Labelled, Row, Scripts

MAX_CHARACTERS = 4000
MAX_DEPTH = 30

_TOKEN = re.compile(r"\\(?:operatorname\*|[A-Za-z]+|.)|[0-9]+(?:\.[0-9]+)?|[:<>!=]=|\s+|.", re.S)
_ENDS = frozenset(["", "}", "&", "\\\\", r"\end", r"\right"])
_INFIX: dict[str, type[tree.Fraction | tree.Binomial]] = {
    r"\over": tree.Fraction,
    r"\choose": tree.Binomial,
}
_LENGTH = re.compile(r"\[-?[0-9.]+(?:pt|em|ex|mm|cm)\]")


class Undrawable(Exception):
    """Its message says what in the formula cannot be drawn."""


def parse(source: str) -> Row:
    if len(source) > MAX_CHARACTERS:
        raise Undrawable(f"it has over {MAX_CHARACTERS:,} characters")
    parser = _Parser(source)
    rows = parser.rows()
    parser.expect("")
    return _equations(rows)


def _equations(rows: tuple[tuple[Row, ...], ...]) -> Row:
    if len(rows) == len(rows[0]) == 1:
        return rows[0][0]
    return (Grid(rows, tree.EQUATIONS),)


class _Parser:
    """A recursive-descent parser. Most methods read the part that they are named after."""

    def __init__(self, source: str) -> None:
        self.tokens = _TOKEN.findall(source)[::-1]
        self.depth = 0
        self.style = ""

    def peek(self) -> str:
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop() if self.peek() else ""

    def accept(self, token: str) -> bool:
        return self.peek() == token and self.take() == token

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise Undrawable(f"a {token} is missing" if token else f"{self.peek()} closes nothing")

    def atom(self, text: str, role: Role = Role.OPERAND) -> Row:
        return (Atom(text, role, self.style),)

    def rows(self) -> tuple[tuple[Row, ...], ...]:
        rows = [[self.row()]]
        while self.peek() in ("&", "\\\\"):
            if self.take() == "\\\\":
                rows.append([])
                if length := _LENGTH.match("".join(self.tokens[:-9:-1])):
                    del self.tokens[-len(_TOKEN.findall(length[0])) :]
            rows[-1].append(self.row())
        if len(rows) > 1 and rows[-1] == [()]:
            rows.pop()
        return tuple(map(tuple, rows))

    def row(self, until: str = "", *, is_divided: bool = False) -> Row:
        nodes: list[tree.Node] = []
        while self.peek() not in _ENDS and self.peek() not in (until, *_INFIX):
            nodes += self.scripted(() if self.peek() in "^_" else self.item())
        row = tree.pair_brackets(nodes, self.check_depth)
        if self.peek() not in _INFIX:
            return row
        if is_divided:
            raise Undrawable(f"{self.peek()} divides a group twice, with no braces to group them")
        stack = _INFIX[self.take()]
        return (stack(row, self.row(until, is_divided=True)),)

    def check_depth(self, more: int = 0) -> None:
        if self.depth + more > MAX_DEPTH:
            raise Undrawable(f"it nests over {MAX_DEPTH} deep")

    def scripted(self, base: Row) -> Row:
        scripts: dict[str, Row] = {}
        primes: Row = ()
        while (mark := self.peek()) in ("^", "_", "'", r"\limits", r"\nolimits"):
            self.take()
            if mark in scripts:
                raise Undrawable(f"one {mark} follows another, with no braces to group them")
            if mark == "'":
                primes += self.atom("′")
            elif mark in "^_":
                scripts[mark] = self.argument(mark)
        if not scripts and not primes:
            return base
        return (Scripts(base, scripts.get("_", ()), primes + scripts.get("^", ())),)

    def argument(self, command: str) -> Row:
        token = self.peek()
        if token in _ENDS or token in "^_":
            raise Undrawable(f"{command} has nothing to work on")
        # TeX takes one digit, as in \frac12. Whoever types 2^10 means both.
        if token[0].isdigit() and len(token) > 1 and command != "^":
            self.tokens[-1:] = _TOKEN.findall(token[1:])[::-1]
            return self.atom(token[0])
        return self.item()

    def styled(self, command: str, style: str) -> Row:
        outer, self.style = self.style, max(self.style, style)
        row = self.argument(command)
        self.style = outer
        return row

    def item(self) -> Row:
        self.depth += 1
        self.check_depth()
        token = self.take()
        row: Row
        if token == "{":
            row = self.row()
            self.expect("}")
            if len(row) == 1 and isinstance(row[0], Atom) and row[0].text in (",", ":"):
                row = (replace(row[0], role=Role.OPERAND),)
        elif token[0] == "\\":
            row = self.command(token[1:])
        elif token == "~":
            row = self.atom(" ", Role.SPACE)
        else:
            row = self.atom(token, symbols.role(token[-1]))
        self.depth -= 1
        return row

    def command(self, name: str) -> Row:
        if name in symbols.IGNORED:
            return ()
        if name in symbols.SPACES:
            return self.atom(symbols.SPACES[name], Role.SPACE)
        if name in symbols.FUNCTIONS or name in symbols.LIMITS:
            return self.atom(name, Role.BIG if name in symbols.LIMITS else Role.FUNCTION)
        if name in ("hspace", "phantom"):
            self.argument("\\" + name)
            return self.atom(" ", Role.SPACE)
        if name in symbols.TEXTS:
            return self.words()
        if row := self.lettering(name) or self.structure(name):
            return row
        if sign := symbols.symbols().get(name):
            return self.atom(sign, symbols.role(sign))
        raise Undrawable(f"\\{name} is unknown or empty")

    def lettering(self, name: str) -> Row:
        """Reads a command that restyles its argument. Returns () if it is not one."""
        command = "\\" + name
        if name in symbols.BOLD or name == "boxed":
            row = self.styled(command, tree.MARKED if name == "boxed" else tree.BOLD)
            match row:
                case (Atom(hint, Role.WORDS),) if name == "boxed":  # a cloze gap
                    return (Atom(f"[{hint}]", style=tree.GAP),)
            return row
        if name in symbols.ACCENTS:
            return self.accented(name, self.argument(command))
        if name in symbols.ALPHABETS:
            letters = _spelling(self.argument(command)).replace("1", "𝟙")
            styled = fmt_math_text_style(letters, symbols.ALPHABETS[name])
            return self.atom(styled) if letters else ()
        if name in symbols.UPRIGHT or name.startswith("operatorname"):
            row = self.argument(command)
            if not (word := _spelling(row)):
                return row
            if name in symbols.UPRIGHT:
                return self.atom(word, Role.WORDS if len(word) > 1 else Role.OPERAND)
            return self.atom(word, Role.BIG if name.endswith("*") else Role.FUNCTION)
        if name in ("color", "textcolor"):
            self.name()
            return self.item() if self.peek() not in _ENDS else ()
        return ()

    def structure(self, name: str) -> Row:
        """Reads a fraction, a root or the like. Returns () if the command is not one."""
        command = "\\" + name
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac":
                return (tree.Fraction(self.argument(command), self.argument(command)),)
            case "binom" | "dbinom" | "tbinom":
                return (tree.Binomial(self.argument(command), self.argument(command)),)
            case "sqrt":
                index: Row = ()
                if self.accept("["):
                    index = self.row(until="]")
                    self.expect("]")
                return (tree.Root(self.argument(command), index),)
            case "left":
                opener, body = self.delimiter(), self.row()
                self.expect(r"\right")
                return (Fenced(opener, body, self.delimiter()),)
            case "begin":
                return self.environment(self.name())
            case "underbrace" | "overbrace":
                base, over = self.argument(command), name == "overbrace"
                label = self.argument(command) if self.accept("^" if over else "_") else ()
                return (Labelled(base, label, over, braced=True),)
            case "overset" | "stackrel" | "underset":
                label, base = self.argument(command), self.argument(command)
                over = name != "underset"
                if len(base) == 1 and tree.role_of(base[0]) in (Role.BIG, Role.FUNCTION):
                    return (Scripts(base, above=label) if over else Scripts(base, below=label),)
                return (Labelled(base, label, over, braced=False),)
            case "xrightarrow" if self.peek() != "[":
                arrow = self.atom("→", Role.RELATION)
                return (Labelled(arrow, self.argument(command), over=True, braced=False),)
            case "not":
                struck = unicodedata.normalize("NFC", _spelling(self.argument(command)) + "\u0338")
                is_one_sign = len(struck) == 1 and struck != "\u0338"
                return self.atom(struck, Role.RELATION) if is_one_sign else ()
            case "ce":
                text = symbols.reaction(self.verbatim())
                return self.atom(text, Role.WORDS) if text else ()
            case "mod" | "bmod":
                return self.atom("mod", Role.RELATION)
            case "pmod":
                modulus = self.atom("mod", Role.BIG) + self.argument(command)
                return (Atom(" ", Role.SPACE), Fenced(Atom("("), modulus, Atom(")")))
        return ()

    def accented(self, name: str, row: Row) -> Row:
        match row:
            case (Atom(text) as atom,) if len(text) == 1:
                text = unicodedata.normalize("NFC", text + symbols.ACCENTS[name])
                return (replace(atom, text=text),)
            case (Scripts((Atom(text),) as base, below, ()),) if len(text) == 1:
                return (Scripts(self.accented(name, base), below),)
        # An accent on each letter would say something else: "not A and not B" for "not (A and B)".
        return (Atom(name.removeprefix("wide"), Role.FUNCTION), Fenced(Atom("("), row, Atom(")")))

    def delimiter(self) -> Atom:
        token = self.take()
        sign = symbols.symbols().get(token[1:], "") if token.startswith("\\") else token
        sign = {"<": "⟨", ">": "⟩"}.get(sign, sign)
        if sign not in symbols.OPENERS | symbols.CLOSERS | symbols.BARS | {"."}:
            raise Undrawable(r"\left and \right each need a bracket")
        return Atom(sign.strip("."), style=self.style)

    def name(self) -> str:
        return "".join(self.verbatim().split())

    def verbatim(self) -> str:
        self.expect("{")
        text, depth = "", 0
        while self.tokens and (depth or self.tokens[-1] != "}"):
            depth += (self.tokens[-1] == "{") - (self.tokens[-1] == "}")
            text += self.tokens.pop()
        self.expect("}")
        return text

    def words(self) -> Row:
        """Reads text, in which spaces count and dollars lead back into math."""
        self.expect("{")
        nodes: list[tree.Node] = []
        text, depth = "", 0
        while self.tokens and (depth or self.tokens[-1] != "}"):
            token = self.tokens.pop()
            depth += (token == "{") - (token == "}")
            if token == "$":
                nodes += _spaced(text, self.style) + self.nested_math()
                text = ""
            elif token[0] == "\\":
                sign = symbols.SPACES.get(token[1:]) or symbols.symbols().get(token[1:])
                if not sign:
                    raise Undrawable(f"{token} is unknown in text")
                text += sign
            elif token not in "{}":
                text += " " if token.isspace() or token == "~" else token
        self.expect("}")
        return (*nodes, *_spaced(text, self.style))

    def nested_math(self) -> Row:
        row = self.row(until="$")
        self.expect("$")
        return row

    def environment(self, name: str) -> Row:
        kind = name.removesuffix("*")
        columns = self.name() if kind == "array" else ""
        rows = self.rows()
        self.expect(r"\end")
        if self.name() != name:
            raise Undrawable(f"\\end{{{name}}} is missing")
        if kind in symbols.EQUATIONS:
            return _equations(rows)
        if kind in ("cases", "dcases"):
            return (Fenced(Atom("{"), (Grid(rows, tree.CASES),), Atom("")),)
        if kind not in symbols.MATRICES or columns.strip("lcr|"):
            raise Undrawable(f"this {name} is unknown")
        opener, closer = symbols.MATRICES[kind]
        grid = (Grid(rows, tree.MATRIX, columns),)
        return (Fenced(Atom(opener), grid, Atom(closer)),) if opener else grid


def _spelling(row: Row) -> str:
    """Returns the letters of a row, or "" if it holds anything else."""
    atoms = [node for node in row if isinstance(node, Atom)]
    simple = len(row) == 1 or all(atom.role in (Role.OPERAND, Role.SPACE) for atom in atoms)
    return "".join(atom.text for atom in atoms) if simple and len(atoms) == len(row) else ""


def _spaced(text: str, style: str) -> Row:
    space = Atom(" ", Role.SPACE)
    if not text.strip():
        return (space,) if text else ()
    before = (space,) if text.startswith(" ") else ()
    after = (space,) if text.endswith(" ") else ()
    return (*before, Atom(text.strip(), Role.WORDS, style), *after)
