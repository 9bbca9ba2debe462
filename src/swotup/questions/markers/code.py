"""Marks typed code by its syntax tree or its tokens. It is never run."""

import ast
import re
import textwrap
import warnings
from difflib import SequenceMatcher
from keyword import iskeyword

from swotup.cardtext.markdown import code_block, code_span
from swotup.model.notes import Code
from swotup.questions.question import (
    MAX_TYPED_CHARACTERS,
    TOO_LONG,
    InputMode,
    Outcome,
    Question,
    Verdict,
)

_FENCED = re.compile(r"```+[\w+#-]*\n(.*)\n```+|(`+)([^`]+)\2", re.DOTALL)
_TYPOGRAPHIC = str.maketrans("“”‘’−\u00a0", "\"\"''- ", "\u200b\ufeff")
_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\d+\.\d+|\w+"""
    r"|[=!]==?|[<>+*/:-]=|->|=>|&&|\|\||\+\+|--|<<|>>|::|\*\*|\S"
)
_SHELL = re.compile(
    r"(?:git|cd|ls|cat|grep|pip|conda|docker|sudo|python3?|mkdir|rm|cp|mv|echo)"
    r" +(?:[\w'\"~$.]|[-/*]+[^\s=*/])"
    r"|[a-z][\w.-]+(?: \w+)* --?[A-Za-z]"
)
_SHELL_WORD = re.compile(r"""[|&;<>]+|(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s|&;<>])+""")
_NEEDLESS_DOUBLE = re.compile(r'"([^"\'$`\\!]*)"')
_SQL = re.compile(
    r"(?:select|insert|update|delete|create|alter|drop|with|where|group by|order by)\s", re.I
)


def pose_code(note: Code) -> Question:
    marker = CodeMarker(note.accepted)
    return Question(
        prompt=note.question,
        answer=code_block(unfenced(note.accepted[0]), "python" if marker.is_python else ""),
        entry=InputMode.TEXT,
        marker=marker,
        instruction="Type the code",
        model_input=marker.model_input(),
    )


def unfenced(code: str) -> str:
    """Without the backticks that an author may have put around it."""
    fenced = _FENCED.fullmatch(code.strip())
    return textwrap.dedent((fenced[1] or fenced[3] or "") if fenced else code).strip()


def as_python(code: str) -> str:
    """One spelling for all code with the same syntax tree. Raises SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            # The head of a loop or a definition is an answer too.
            tree = ast.parse(f"{code} ..." if code.endswith(":") else code)
        for node in ast.walk(tree):
            if isinstance(node, ast.Call | ast.ClassDef):
                node.keywords.sort(key=lambda keyword: keyword.arg or "~")
            elif isinstance(node, ast.Constant):
                node.kind = None
        if not tree.body:
            raise SyntaxError("it holds only a comment")
        return ast.unparse(tree)
    except ValueError, RecursionError, MemoryError:
        raise SyntaxError("it cannot be parsed") from None


def _is_command(code: str) -> bool:
    return bool(_SHELL.match(code)) and not iskeyword(code.split()[0])


def _python_or_none(code: str) -> str | None:
    try:
        return as_python(code)
    except SyntaxError:
        return None


def _assigned(code: str) -> str:
    """The right side of `name = ...`, or "" for any other code."""
    match ast.parse(_python_or_none(code) or "").body:
        case [ast.Assign(value=value)]:
            return ast.unparse(value)
    return ""


def _tokens(code: str, like: str = "") -> list[str]:
    """By the habits of the language that `like` is written in."""
    if sql := bool(_SQL.match(like)):
        code = code.removesuffix(";")
    elif _is_command(like):
        return [_NEEDLESS_DOUBLE.sub(r"'\1'", word) for word in _SHELL_WORD.findall(code)]
    tokens = _TOKEN.findall(code)
    return [token.lower() if sql and token[0] not in "'\"" else token for token in tokens]


class CodeMarker:
    def __init__(self, accepted: tuple[str, ...]) -> None:
        # To Python, `ls -l` would be a subtraction.
        self._accepted = [
            (code, None if _is_command(code) else _python_or_none(code))
            for code in map(unfenced, accepted)
        ]

    @property
    def is_python(self) -> bool:
        return all(python is not None for _, python in self._accepted)

    def model_input(self) -> str:
        """The first answer, on one line if it means the same there."""
        code, python = self._accepted[0]
        lines = [line.strip() for line in (python or code).splitlines() if line.strip()]
        line = "".join(part + ("; " if python and part[-1] != ":" else " ") for part in lines[:-1])
        line += "".join(lines[-1:])
        return line if "\n" in code and self.mark(line).outcome is Outcome.CORRECT else code

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        if problem := self.unreadable(typed):
            return Verdict(Outcome.RETRY, problem)
        pairs = [pair for mine in _versions(typed) for pair in self._pairs(mine)]
        if any(mine == theirs for mine, theirs in pairs):
            return Verdict(Outcome.CORRECT)
        code = _versions(typed)[-1]
        if not final and any(mine == theirs for mine, theirs in self._pairs(_assigned(code))):
            return Verdict(
                Outcome.RETRY, "Type just the expression, with no name and =.", near=True
            )
        return Verdict(Outcome.WRONG, _difference(pairs), code_span(" ".join(code.splitlines())))

    def unreadable(self, typed: str) -> str:
        if len(typed) > MAX_TYPED_CHARACTERS:
            return TOO_LONG
        versions = _versions(typed)
        if not versions[0]:
            return "Type the code."
        if self.is_python and _python_or_none(versions[0]) is None:
            try:
                as_python(versions[-1])
            except SyntaxError as error:
                return f"That is not valid Python: {error.msg}."
        return ""

    def preview(self, typed: str) -> str:
        return ""

    def _pairs(self, typed: str) -> list[tuple[list[str], list[str]]]:
        """What was typed beside each answer, as comparable tokens."""
        mine, pairs = _python_or_none(typed), []
        for code, python in self._accepted:
            if python is None:
                pairs.append((_tokens(typed, code), _tokens(code, code)))
            elif mine is not None:
                # The layout comes last, since tokens do not show indentation.
                pairs.append(([*_tokens(mine), _layout(mine)], [*_tokens(python), _layout(python)]))
        return pairs


def _layout(python: str) -> str:
    return "".join(re.findall(r"\n *", python))


def _versions(typed: str) -> list[str]:
    """As typed, and with the straight quotes that a word processor may have curled."""
    return list(dict.fromkeys(map(unfenced, (typed, typed.translate(_TYPOGRAPHIC)))))


def _written(tokens: list[str]) -> str:
    """Spaced as code usually is: not around a dot, nor inside brackets."""
    text = ""
    for token in tokens:
        is_tight = text.endswith((".", "(", "[")) or token in (".", ",", "(", ")", "[", "]")
        text += token if is_tight else f" {token}"
    return text.strip()


def _difference(pairs: list[tuple[list[str], list[str]]]) -> str:
    """Names the difference from the nearest answer, if there is just one, and it is small."""
    for mine, theirs in pairs:
        edits = [op for op in SequenceMatcher(None, mine, theirs).get_opcodes() if op[0] != "equal"]
        _, start, end, their_start, their_end = edits[0]
        extra, lacking = _written(mine[start:end]), _written(theirs[their_start:their_end])
        if len(edits) > 1 or len(extra + lacking) > 40:
            continue
        if extra and lacking:
            return f"You have {code_span(extra)} where the answer has {code_span(lacking)}."
        if extra or lacking:
            return f"{code_span(extra or lacking)} is {'not needed' if extra else 'missing'}."
    return ""
