"""Moodle's GIFT format: a question a paragraph, with its answers in braces."""

import re
from collections.abc import Callable, Iterator

from swotup.errors import UserError
from swotup.exchange.media_collector import MediaCollector, folder_finder
from swotup.exchange.moodle import questions
from swotup.exchange.moodle.questions import MoodleAnswer
from swotup.exchange.result import ImportData, TableOptions, omission
from swotup.exchange.source import ImportSource
from swotup.model.notes import AnyNote

SUFFIXES = (".gift",)

# While a question is taken apart, noncharacters stand for its escaped signs.
_STAND_INS = {sign: chr(0xFDE0 + place) for place, sign in enumerate("\\:#={}~n")}
_RESTORED = {ord(stand_in): sign.replace("n", "\n") for sign, stand_in in _STAND_INS.items()}
# LaTeX's \neq and \nu are no line breaks.
_ESCAPE = re.compile(r"\\([\\:#={}~]|n(?!(?:eq?|eg|u|abla|ot|otin)\b))")
_TITLE = re.compile(r"::.*?::\s*", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_TAG = re.compile(r"\[tag:([^\[\]]+)\]")
_BRACES = re.compile(r"\{((?:[^{}]|\{[^{}]*+\})*+)\}")
_TRUTH = re.compile(r"\s*(T|F|TRUE|FALSE)\s*(?:#|\Z)", re.IGNORECASE)
_MARKED = re.compile(r"\s*(?:[=~]|#(?![a-zA-Z])|(?:T|F|TRUE|FALSE)\s*(?:#|\Z))")
_COMMAND_END = re.compile(r"(?:[_^]|\\[a-zA-Z]+)\Z")
_FEEDBACK = re.compile(r"(?<!&)#")
_SAMPLE_CHARACTERS = 100_000


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is named as GIFT, or is text with many answers in braces."""
    if source.options != TableOptions() or source.suffix in (".csv", ".tsv", ".md", ".markdown"):
        return False
    if source.suffix in SUFFIXES:
        return True
    blocks = [text for _, text, _ in _blocks(source.text[:_SAMPLE_CHARACTERS])]
    return 3 * sum(map(len, filter(_is_question, blocks))) > sum(map(len, blocks))


def _is_question(block: str) -> bool:
    """Returns whether a paragraph is GIFT. A table is a long one with few braces."""
    sets = sum(bool(_MARKED.match(body)) for body in _BRACES.findall(block))
    outside = _BRACES.sub("", block).strip()
    is_short = not re.search(r"\S\t", outside) and outside.count("\n") < 6 * sets
    return is_short or (sets > 0 and block.startswith("::"))


def read(source: ImportSource) -> ImportData:
    """Reads each question as a note, or names it as left out."""
    imported = ImportData()
    collector = MediaCollector(imported, folder_finder(source.path.parent))
    for line, text, tags in _blocks(source.text):
        try:
            note, feedback = _question(text, collector)
            imported.entries.append(questions.entry(note, feedback, tags))
        except UserError as error:
            imported.left_out.append(omission(f"Line {line}", text, error))
    return imported


def _blocks(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Yields each question's line, its text without comments, and its tags."""
    lines: list[str] = []
    category: list[str] = []
    tags: list[str] = []
    noted: list[str] = []
    start, ended = 0, False
    for number, line in enumerate([*text.split("\n"), "$CATEGORY:"], 1):
        bare = line.strip()
        if not bare or bare.startswith("//"):
            ended, noted = ended or not bare, _TAG.findall(bare) or noted
            continue
        is_category = bare.startswith("$CATEGORY:")
        # A blank line among the answers ends nothing.
        goes_on = bare == "{" or bare[0] in "=~#}"
        if lines and (is_category or bare.startswith("::") or (ended and not goes_on)):
            yield start, "\n".join(lines).strip(), tags
            lines = []
        if is_category:
            category = questions.category_tags(bare.removeprefix("$CATEGORY:"))
        else:
            if not lines:
                start, tags, noted = number, category + noted, []
            lines.append(line)
        ended = False


def _question(block: str, collector: MediaCollector) -> tuple[AnyNote, str]:
    """Returns a question's note and its general feedback."""
    text = _ESCAPE.sub(lambda escape: _STAND_INS[escape[1]], block)
    title = _TITLE.match(text)
    text = text[title.end() :] if title else text
    declared = _FORMAT.match(text)
    text = text[declared.end() :] if declared else text

    def convert(written: str) -> str:
        own = _FORMAT.match(written)
        form = found[1] if (found := own or declared) else "moodle"
        restored = written[own.end() if own else 0 :].translate(_RESTORED)
        return questions.formatted(restored, form, collector)

    if questions.EMBEDDED.search(text):
        return questions.embedded(text, convert), ""
    braces = _answer_braces(text)
    before, after = text[: braces.start()], text[braces.end() :]
    is_gap = after.strip() and not (before.rstrip().endswith(tuple(".?")) and after.strip() == ".")
    question = convert(f"{before}{questions.BLANK}{after}" if is_gap else before)
    body, _, feedback = braces[1].partition("####")
    if not question and title:
        question = convert(title[0].strip()[2:-2])
    return _note(question, body.strip(), convert), convert(feedback)


def _answer_braces(text: str) -> re.Match[str]:
    """Returns the braces that hold the answers. Others are text, as in `x^{2}`."""
    found = list(_BRACES.finditer(text))
    marked = [braces for braces in found if _MARKED.match(braces[1])]
    if len(marked) > 1:
        raise UserError("it has several sets of answers. Put a blank line between questions")
    if marked:
        return marked[0]
    if text.count("{") != text.count("}"):
        raise UserError(r"its braces do not pair up. Write \{ or \} for one that is text")
    if found and not found[-1][1].strip():
        return found[-1]
    if len(found) != 1 or _COMMAND_END.search(text[: found[0].start()][-20:]):
        raise UserError("it is a description, with no answers in braces")
    return found[0]


def _note(question: str, body: str, convert: Callable[[str], str]) -> AnyNote:
    if not body:
        raise UserError("swotup cannot mark an essay question")
    if truth := _TRUTH.match(body):
        right, wrong = ("True", "False") if truth[1][0] in "Tt" else ("False", "True")
        _, if_wrong, if_right, *_ = *map(convert, _FEEDBACK.split(body, 2)), "", ""
        both = [MoodleAnswer(right, 100, if_right), MoodleAnswer(wrong, 0, if_wrong)]
        return questions.choice(question, sorted(both, reverse=True))
    written = _split_answers(body.removeprefix("#").strip())
    answers = []
    for one in written:
        text, *feedback = _FEEDBACK.split(one[1:], 1)
        text, percent = questions.weighted(text, 100 if one[0] == "=" else 0)
        answers.append(
            MoodleAnswer(text, percent, convert(re.sub(r"\n[ \t]+", " ", "".join(feedback))))
        )
    plain = [answer._replace(text=answer.text.translate(_RESTORED)) for answer in answers]
    if body.startswith("#"):
        return questions.number(question, plain)
    if any(one[0] == "~" for one in written):
        shown = [answer._replace(text=convert(answer.text)) for answer in answers]
        return questions.choice(question, shown, several=all(one[0] == "~" for one in written))
    if len(written) > 1 and all("->" in one for one in written):
        pairs = (one[1:].partition("->") for one in written)
        return questions.matching(question, [(convert(a), convert(b)) for a, _, b in pairs])
    return questions.typed(question, plain)


def _split_answers(body: str) -> list[str]:
    """Returns the answers with their signs. Teachers forget to escape the = of `~x = 2`."""
    body = body if body.startswith(("=", "~")) else f"={body}"
    if len(re.findall(r"^[ \t]*+[=~]", body, re.MULTILINE)) > 1:
        starts = r"^[ \t]*+(?=[=~])|(?<=\s)(?=[=~][^\s=])"
    else:
        starts = r"(?=~)|(?<=\s)(?==[^\s=]|= *->)"
    found = [one for one in re.split(starts, body, flags=re.MULTILINE) if one.strip()]
    if len(found) > 1 and any(one[0] == "=" or one[1:].lstrip()[:1] == "%" for one in found):
        return found
    # A lone answer's feedback may hold any sign.
    if len(found) == 1 and not re.search("[=~]", body[1:].partition("#")[0]):
        return found
    return re.split("(?=[=~])", body)[1:]
