"""Says in plain words why YAML misreads a line, and how to fix it."""

import re

from swotup.cardtext.encoding import BIDI_CONTROLS
from swotup.deckfile.files import MAX_DEPTH
from swotup.deckfile.quoting import UNPRINTABLE, quoted
from swotup.model.card import Problem

_KEYED = re.compile(r"""(\s*+(?:- ++)*+)(?:((?![\[{'"]).+?|'.*?'|".*?"):(?: +|$))?(.*)""")
_BLOCK_HEADER = re.compile(r"[|>][-+0-9]{0,2}(?:\s+#.*)?")
_CLOSED_QUOTE = re.compile(r"""(?:'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+")(?:\s+#.*)?""")
_MEANT_AS_QUOTED = re.compile(r"""'[^']*'[^']*'|"[^"]*["]""")
_ODD_SPACE = re.compile(r"[ -]*+(?:[^:]*+:)?[\xa0\u202f\u3000]")
_CLOSED_FLOW = re.compile(r".*[\]}](?:\s+#.*)?")
_UNPRINTABLE = re.compile(f"(?![\r\x85\u2028\u2029\ufeff{BIDI_CONTROLS}])[{UNPRINTABLE}]")
_ESCAPE = re.compile(
    r"""\\\\|\\"|(\\[abfv0NLP] | \\[er][a-zA-Z] | (?<=\b[A-Za-z]:)\\[nt][a-z]
    |\\n(?:abla|u|eq?|eg|i|ot|otin|mid|leq|geq|orm|ewline|exists|onumber|parallel|sim)(?![a-zA-Z])
    |\\t(?:heta|imes|ext[a-z]*|au|anh?|op?|ilde|frac|r|riangle[a-z]*|herefore|ag|binom)(?![a-zA-Z]))
    """,
    re.VERBOSE,
)
BACKSLASH = "in double quotes, a backslash starts an escape code. Use single quotes"
NO_SPACE = 'a dash that starts an item needs a space after it. Write "- " before each item.'
_SHOWN_CHARACTERS = 200


def has_accidental_escape(double_quoted: str) -> bool:
    """Returns whether YAML would read LaTeX or a path in this source as control characters."""
    return any(match[1] for match in _ESCAPE.finditer(double_quoted))


def with_value_quoted(line: str) -> str:
    """Returns the line with its value in single quotes, to show as the fix."""
    lead, key, value = _split_line(line)
    if _MEANT_AS_QUOTED.fullmatch(value):
        value = value[1:-1]
    if len(value) > _SHOWN_CHARACTERS:
        value = value[:_SHOWN_CHARACTERS] + "…"
    return f"{lead.lstrip()}{key + ': ' if key else ''}{quoted(value)}"


def advise_quoting(cause: str, line: str) -> str:
    return f"{cause}. Quote it: {with_value_quoted(line)}"


def special_start(mark: str) -> str:
    """Returns the words that explain why text cannot start with `mark`."""
    return f"text that starts with {mark} has another meaning in YAML"


def diagnose(source: str, first_line: int, stopped_at: int, complaint: str) -> list[Problem]:
    """Explains the syntax errors in one card's source.

    The parser gave up at its line `stopped_at` (from 0), saying `complaint`.
    """
    found = []
    block_margin = None
    lines = re.split("\r\n|[\r\n]", source.rstrip())
    for number, line in enumerate(lines):
        margin = len(line) - len(line.lstrip(" "))
        in_block = block_margin is not None and (margin > block_margin or not line.strip())
        if bad := _UNPRINTABLE.search(line):
            message = f"this line holds the control character U+{ord(bad[0]):04X}. Delete it."
            found.append(Problem(first_line + number, message))
        elif not in_block and line.strip() and not line.lstrip().startswith("#"):
            lead, _, value = _split_line(line)
            block_margin = len(lead) if _BLOCK_HEADER.fullmatch(value) else None
            if block_margin is None and (cause := _known_cause(line)):
                found.append(Problem(first_line + number, cause))
    at = min(stopped_at, len(lines) - 1)
    return found or [Problem(first_line + at, _general_message(lines[at], complaint))]


def _split_line(line: str) -> tuple[str, str, str]:
    """Returns a line's indentation with its dashes, its key and its value."""
    match = _KEYED.match(line.rstrip())
    assert match is not None
    return match[1], match[2] or "", match[3]


def _known_cause(line: str) -> str | None:
    lead, key, value = _split_line(line)
    if "\t" in lead:
        return "this line is indented with a tab. YAML needs spaces."
    if _ODD_SPACE.match(line):
        return "a no-break or wide space stands where YAML needs an ordinary one. Retype it."
    if re.match(r"-[^\W\d]", key or value):
        return NO_SPACE
    if key.startswith(("`", "@", "%", "*")):
        return f"{special_start(key[0])}. Quote it: {lead.lstrip()}{quoted(key)}: {value}"
    if not value or value[0] == "#" or not (key or "-" in lead):
        return None
    if value[0] in "'\"":
        if value[0] == '"' and re.search(r'\\(?![\\"n])', value.replace("\\\\", "")):
            return f"{BACKSLASH}: {with_value_quoted(line)}"
        if _CLOSED_QUOTE.fullmatch(value):
            return None
        return advise_quoting("the opening quote does not close at the end of the text", line)
    if value[0] in "*`@%&!|>,]}" or value.startswith(("{{", "- ", "? ")):
        return advise_quoting(special_start("{{" if value[0] == "{" else value[0]), line)
    if value[0] in "[{":
        if _CLOSED_FLOW.fullmatch(value):
            return None
        cause = f"{value[0]} starts a list or map that does not end with the line"
        return f"{cause}. Close it, or if it is text, quote it: {with_value_quoted(line)}"
    if re.search(r":(?:\s|$)", value.split(" #")[0]):
        return advise_quoting("a colon inside the text reads as a second key", line)
    return None


def _general_message(line: str, complaint: str) -> str:
    if "nesting depth" in complaint:
        return f"lists and maps nest at most {MAX_DEPTH} deep. Flatten this, or quote it."
    if "flow" in complaint or line.rstrip().endswith(("]", "}")):
        remedy = "Between brackets, quote each item that holds any of , : ? [ ] { }"
        return f"YAML cannot read these brackets ({complaint}). {remedy}"
    if re.match(r"\s*(?:- +)?\w+:\S", line):
        return "a key needs a space after its colon. Add one."
    return (
        f"YAML cannot read this line ({complaint}). Check that it reads key: value, with a space"
        " after each colon, and that it lines up with the other keys of its card."
    )
