"""Marks typed code by its syntax tree or its tokens. It is never run."""

import ast
import re
import textwrap
import warnings
from difflib import SequenceMatcher
from keyword import iskeyword

from swotup.cardtext.markdown import code_span
from swotup.questions.question import MAX_TYPED_CHARACTERS, TOO_LONG, Outcome, Verdict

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


def unfenced(code: str) -> str:
    """Returns the code without the backticks that an author may have put around it."""
    fenced = _FENCED.fullmatch(code.strip())
    return textwrap.dedent((fenced[1] or fenced[3] or "") if fenced else code).strip()


def _canonical_python(code: str) -> str:
    """Returns one spelling for all code with the same syntax tree. Raises SyntaxError."""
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
        return _canonical_python(code)
    except SyntaxError:
        return None


def _assigned_value(code: str) -> str:
    """Returns the right side of `name = ...`, or "" for any other code."""
    match ast.parse(_python_or_none(code) or "").body:
        case [ast.Assign(value=value)]:
            return ast.unparse(value)
    return ""


def _tokens(code: str, like: str = "") -> list[str]:
    """Splits code into tokens, by the rules of the language that `like` is written in."""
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
        """Returns the first answer, on one line if it means the same there."""
        code, python = self._accepted[0]
        lines = [line.strip() for line in (python or code).splitlines() if line.strip()]
        line = ""
        for part in lines[:-1]:
            line += f"{part}; " if python and not part.endswith(":") else f"{part} "
        line += "".join(lines[-1:])
        return line if "\n" in code and self.mark(line).outcome is Outcome.CORRECT else code

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        if problem := self.unreadable(typed):
            return Verdict(Outcome.RETRY, problem)
        pairs = [pair for mine in _quote_variants(typed) for pair in self._token_pairs(mine)]
        if any(mine == theirs for mine, theirs in pairs):
            return Verdict(Outcome.CORRECT)
        code = _quote_variants(typed)[-1]
        if not final and any(
            mine == theirs for mine, theirs in self._token_pairs(_assigned_value(code))
        ):
            return Verdict(
                Outcome.RETRY, "Type just the expression, with no name and =.", near=True
            )
        return Verdict(
            Outcome.WRONG, _describe_difference(pairs), code_span(" ".join(code.splitlines()))
        )

    def unreadable(self, typed: str) -> str:
        if len(typed) > MAX_TYPED_CHARACTERS:
            return TOO_LONG
        versions = _quote_variants(typed)
        if not versions[0]:
            return "Type the code."
        if self.is_python and _python_or_none(versions[0]) is None:
            try:
                _canonical_python(versions[-1])
            except SyntaxError as error:
                return f"That is not valid Python: {error.msg}."
        return ""

    def preview(self, typed: str) -> str:
        return ""

    def _token_pairs(self, typed: str) -> list[tuple[list[str], list[str]]]:
        """Pairs the tokens of the typed code with those of each accepted answer."""
        mine, pairs = _python_or_none(typed), []
        for code, python in self._accepted:
            if python is None:
                pairs.append((_tokens(typed, code), _tokens(code, code)))
            elif mine is not None:
                pairs.append((_python_tokens(mine), _python_tokens(python)))
        return pairs


def _python_tokens(python: str) -> list[str]:
    """Returns the tokens and, since they do not show it, the indentation as a last one."""
    return [*_tokens(python), "".join(re.findall(r"\n *", python))]


def _quote_variants(typed: str) -> list[str]:
    """Returns the code as typed, and with curly quotes made straight."""
    return list(dict.fromkeys(map(unfenced, (typed, typed.translate(_TYPOGRAPHIC)))))


def _join_tokens(tokens: list[str]) -> str:
    """Joins tokens with spaces, except around a dot and inside brackets."""
    text = ""
    for token in tokens:
        is_tight = text.endswith((".", "(", "[")) or token in (".", ",", "(", ")", "[", "]")
        text += token if is_tight else f" {token}"
    return text.strip()


def _describe_difference(pairs: list[tuple[list[str], list[str]]]) -> str:
    """Names the difference from the nearest answer, if there is just one, and it is small."""
    for mine, theirs in pairs:
        edits = [op for op in SequenceMatcher(None, mine, theirs).get_opcodes() if op[0] != "equal"]
        _, start, end, their_start, their_end = edits[0]
        extra, lacking = _join_tokens(mine[start:end]), _join_tokens(theirs[their_start:their_end])
        if len(edits) > 1 or len(extra + lacking) > 40:
            continue
        if extra and lacking:
            return f"You have {code_span(extra)} where the answer has {code_span(lacking)}."
        if extra or lacking:
            return f"{code_span(extra or lacking)} is {'not needed' if extra else 'missing'}."
    return ""
