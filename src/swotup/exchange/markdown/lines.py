"""Splits notes into lines, and sets apart what is code, comment or metadata.

The marks of cards go by lines, and cut across CommonMark's blocks: a `?` may stand inside a list,
and a fence may open after `A:`.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from textwrap import dedent

from swotup.cardtext.spans import spans
from swotup.model.events import ScheduleImported

BULLET = re.compile(r"[ \t]*+(?:[-*+]|\d{1,3}[.)])(?:[ \t]++|$)")
RULE = re.compile(r"(?:-{3,}+|\*{3,}+|_{3,}+|={3,}+)\s*")
MASK = "\0"

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n((?:(?!\1)[^\n]*\n){0,100})\1[ \t]*(?:\n|\Z)")
_CARD_IN_MATTER = re.compile(r"(?m)^\W{0,3}(?:Q|C|Question)\W{0,2}:|::|^\?")
_OPENING = re.compile(
    r"((?:[ \t>]|[-*+] |\d+\. |\**(?i:[qac]|question|answer)\**:\**)*+)"
    r"(`{3,}+(?=[^`]*$)|~{3,}+|\$\$(?!.*\$\$))(.*)"
)
_LANGUAGE = re.compile(r"\s*+\{?\.?([\w+#-]*+)(?:[\s,:].*[=}\"].*|\}|\s*)")
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_COMMENT = re.compile(r"<!--|%%")
_BRACKETED = re.compile(r"\[\[[^\[\]]*+\]\]|[\[(][\w -]{1,40}+:: [^\[\]()]*+[\])]|://\S++")
_SCHEDULE = re.compile(r"(?:fsrs,)?(\d{4}-\d\d-\d\d)[^,]*+,([\d.]+),(\d{3}\b(?!\.))?")
_PROPERTY = re.compile(r"([ \t]*+(?:- (?=card-|id::|collapsed::))?)([a-z][\w.-]*+)::(?: (.*))?")
_LOGSEQ = re.compile(r"(?m)#card\b|\[\[card\]\]|\{\{cloze |^[ \t]++(?:id|collapsed):: ")
_TAGS = re.compile(r"\s*+(?:#[^\s#\d]\S*+\s*+)++")
_MARKS_AND_SPACES = re.compile(r"(?m)^[-*+#>\d. \t\xa0]++|(?:::|cloze)\xa0")
_NEVER_REVIEWED = "2000-01-01"
_MAX_DAYS = 36_500


@dataclass(slots=True)
class Line:
    number: int
    text: str
    bare: str
    """The text with MASK for each character of code, math or a link's target."""
    is_code: bool = False
    level: int = 0
    """Of a heading."""
    schedules: list[ScheduleImported | None] = field(default_factory=list)
    """Of the cards that end on this line, in order."""
    properties: dict[str, str] = field(default_factory=dict)
    is_taken: bool = False
    """Whether it is part of a card already, or named in the report."""
    is_reading: bool = True
    """Whether it reads as notes, as a term or a table does, and not as a question or an answer."""

    @property
    def is_blank(self) -> bool:
        return not self.is_code and not self.text.strip()

    @property
    def is_break(self) -> bool:
        """Returns whether the line ends a run of lines that may form one card."""
        return self.is_blank or self.is_taken or bool(self.level or RULE.fullmatch(self.bare))

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip())].expandtabs(4))

    @property
    def start(self) -> int:
        """Returns where its words start, after any bullet, or the marks of a heading or a quote."""
        lead = re.match(rf"(?:\s*+> )?(?:{BULLET.pattern})?\s*+(?:#{{1,6}} +)?", self.bare)
        return lead.end() if lead else 0

    @property
    def words(self) -> str:
        return self.text[self.start :].strip()


def masked(text: str) -> str:
    """Returns the text with MASK for each character of its code and math."""
    pieces, done = [], 0
    for start, end, _ in spans(text):
        pieces += [text[done:start], MASK * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def joined(lines: Iterable[Line]) -> str:
    return dedent("\n".join(line.text for line in lines)).strip("\n")


def children(lines: list[Line], at: int) -> list[Line]:
    """Returns the lines that are indented under the one at index `at`."""
    end, indent = at + 1, lines[at].indent
    for index in range(at + 1, len(lines)):
        line = lines[index]
        continues_code = line.is_code and lines[index - 1].is_code and not BULLET.match(line.text)
        if line.is_blank:
            continue
        if line.indent <= indent and not (continues_code and end > at + 1):
            break
        end = index + 1
    return lines[at + 1 : end]


def runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Yields the lines between breaks. A schedule ends a run too."""
    run: list[Line] = []
    for line in lines:
        if not (is_break := line.is_break):
            run.append(line)
        if run and (is_break or line.schedules):
            yield run
            run = []
    if run:
        yield run


def read_lines(text: str) -> list[Line]:
    """Returns the lines of the notes, without front matter, comments and Logseq's properties."""
    # Text pasted from the web has no-break spaces.
    text = _MARKS_AND_SPACES.sub(lambda found: found[0].replace("\xa0", " "), text)
    matter = _FRONT_MATTER.match(text)
    start = matter.end() if matter and not _CARD_IN_MATTER.search(matter[2]) else 0
    lines: list[Line] = []
    is_logseq, in_logbook = bool(_LOGSEQ.search(text)), False
    for line in _scan(text[start:].split("\n"), text.count("\n", 0, start) + 1):
        found = _PROPERTY.fullmatch(line.text) if is_logseq and not line.is_code else None
        if in_logbook or line.bare.strip() == ":LOGBOOK:":
            in_logbook = line.bare.strip().startswith((":LOGBOOK:", "CLOCK:", "* State"))
        elif found and found[1] and lines:
            lines[-1].properties[found[2]] = found[3] or ""
        else:
            lines.append(line)
    for line in lines:
        if due := line.properties.get("card-next-schedule"):
            interval = line.properties.get("card-last-interval", "0")
            ease = line.properties.get("card-ease-factor", "2.5")
            line.schedules = [_schedule(due[:10], interval, ease, 1000)]
    return lines


def is_only_tags(line: Line) -> bool:
    return bool(_TAGS.fullmatch(line.bare))


def _scan(texts: list[str], first_number: int) -> Iterator[Line]:
    # A fence or a comment that nothing closes must not swallow the cards below it.
    last = {m: i for i, t in enumerate(texts) for m in ("```", "~~~", "$$", "-->", "%%") if m in t}
    fence, comment_end = "", ""
    previous, margin = Line(0, "", ""), Line(0, "", "")
    for index, raw in enumerate(texts):
        number, text = first_number + index, raw.rstrip()
        if fence:
            end = text.lstrip(" \t>")
            closes = "$$" in end if fence == "$$" else not end.strip(fence[0]) and fence in end
            fence = "" if closes else fence
            yield (previous := Line(number, text, MASK * len(text), is_code=True))
            continue
        text, comments, comment_end = _without_comments(text, comment_end, index, last)
        line = _line(number, text)
        if schedules := [one for comment in comments for one in _schedules(comment)]:
            (line if text else previous).schedules += schedules
        if comments and not text:
            continue
        if (opening := _OPENING.match(text)) and index < last[opening[2][:3]]:
            lead, fence = opening[1], opening[2]
            if fence != "$$" and (language := _LANGUAGE.fullmatch(opening[3][:200])):
                text = lead + fence + language[1]
            line = Line(number, text, lead.ljust(len(text), MASK), is_code=not lead.strip())
        elif line.indent >= 4 and not BULLET.match(text) and not BULLET.match(margin.bare):
            if text and (previous.is_code or previous.number < number - 1 or previous.level):
                line = Line(number, text, MASK * len(text), is_code=True)
        elif text and (line.indent < 2 or BULLET.match(text)):
            margin = line
        previous = line if text else previous
        yield line


def _line(number: int, text: str) -> Line:
    bare = _BRACKETED.sub(lambda found: MASK * len(found[0]), masked(text)).replace("\xa0", " ")
    heading = _HEADING.match(bare)
    return Line(number, text, bare, level=len(heading[1]) if heading else 0)


def _without_comments(
    text: str, closer: str, index: int, last: dict[str, int]
) -> tuple[str, list[str], str]:
    """Returns a line's text, its comments, and what will close a comment that stays open."""
    kept, comments, at = [], [], 0
    bare = masked(text) if _COMMENT.search(text) else text
    while True:
        if not closer:
            opener = _COMMENT.search(bare, at)
            if not opener:
                break
            closer = "%%" if opener[0] == "%%" else "-->"
            # `7 %% 2` is R's remainder, so only a line's first word opens a comment of many lines.
            is_open = text.find(closer, opener.end()) < 0
            if is_open and (last.get(closer, 0) <= index or text[: opener.start()].strip()):
                closer = ""
                break
            kept.append(text[at : opener.start()])
            at = opener.end()
        end = text.find(closer, at)
        comments.append(text[at:] if end < 0 else text[at:end])
        if end < 0:
            return "".join(kept).rstrip(), comments, closer
        at, closer = end + len(closer), ""
    return "".join([*kept, text[at:]]).rstrip(), comments, closer


def _schedules(comment: str) -> list[ScheduleImported | None]:
    """Returns the schedules in a comment of Obsidian's spaced-repetition plugin."""
    if not comment.startswith("SR:"):
        return []
    found = map(_SCHEDULE.match, comment[3:].lstrip("!").split("!"))
    return [one and _schedule(one[1], one[2], one[3] or "250", 10) for one in found]


def _schedule(due: str, interval: str, ease: str, to_thousandths: int) -> ScheduleImported | None:
    with suppress(ValueError, OverflowError):
        if _NEVER_REVIEWED < due < "2200":
            return ScheduleImported(
                date.fromisoformat(due).toordinal(),
                max(0, min(round(float(interval)), _MAX_DAYS)),
                max(1300, min(round(float(ease) * to_thousandths), 10_000)),
            )
    return None
