"""Finds what was written as a card: `Q:` and `A:`, `#card`, `?`, `::` and `>>`."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from swotup.exchange.markdown.lines import (
    BULLET,
    RULE,
    Line,
    children,
    is_only_tags,
    joined,
    runs,
)
from swotup.exchange.markdown.text import (
    CARD_TAG,
    GAP,
    brackets_as_gaps,
    card_text,
    marks_as_gaps,
)

_LABEL = re.compile(
    r"( {0,3}|\s*+(?:[-*+]|\d+[.)]|#{1,6}) +|\s++)(\*\*)?(q|a|c|question|answer)( ?\d+)?"
    r"(?:\*\*)? ?[:：](?!:|\\)(?(2)(\*\*)?)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"(?<!:):{2,3}(?!:)|(?<=\s)>>(?=\s|$)")
_CODE_BEFORE = re.compile(
    r"\b(?:std|boost|cv|Eigen|Qt|ios|io|fs|fmt|chrono|dplyr|tidyr|ggplot2|self|Self|super|crate"
    r"|Vec|[A-Z][a-z]{2,}+[A-Z][a-z]\w*+|[a-z]++_\w++|[0-9a-f]{1,4}:[0-9a-f]{1,4}|fe80)$|[\[<]$"
)
_CODE_AFTER = re.compile(r"[A-Za-z]\w*?(?:[(<_]|::)|~[A-Z]")
_OPERATOR = re.compile(
    r"(?:^(?:echo|cat|printf|ls) .*|\b(?:(?i:use|the|with|operator)|cin|[a-z])) >> "
    r"(?:[a-z]|\d)|>> (?:[\w/~.-]++(?<=\.txt|\.log)|[a-z]\b[^ ]|[a-z]$)|[^\W\d] = .* >> "
)
_FIELD = re.compile(r"\W{0,4}([^\W\d][\w-]*+)[^\w\s]{0,2}::(?: (.*)|$)")
_FIELD_NAME = re.compile(
    r"(?i)(?:author|alias(?:es)?|tag|status|type|title|date|created|updated|modified|source|url"
    r"|link|related|up|parent|next|prev|previous|course|class|module|subject|topic|week|lecturer?"
    r"|professor|teacher|due|rating|priority|project|category|id|public|icon|template|deck)s?"
)
_FIELD_VALUE = re.compile(r"\[\[|#\w|https?:|\d{4}-\d\d-\d\d|(?:true|false)$")
_MAY_BE_CODE = "it may be about code. For a card, write ` :: ` between its sides"
_MOST_PROPERTY_WORDS = 5
_FLAGGED = re.compile(r"(?m)^\W{0,9}(?:tags:.{0,200})?flashcards\b|#flashcards|<!--SR:")


class MarkedCard(NamedTuple):
    lines: list[Line]
    front: str
    back: str = ""
    reverse: bool = False
    is_cloze: bool = False
    """If so, `front` has gaps, and `back` is an explanation."""
    problem: str = ""
    """Why it is left out."""


def has_labels(text: str) -> bool:
    """Returns whether the text has both `Q:` and `A:` lines."""
    found = map(_LABEL.match, text[:100_000].split("\n"))
    return {"Q", "A"} <= {one[3][0].upper() for one in found if one and _is_plain(one)}


def written_cards(lines: list[Line], text: str) -> Iterator[MarkedCard]:
    """Yields the cards. The caller marks the lines of each as taken before it asks for the next."""
    yield from _labelled(lines)
    yield from _tagged(lines)
    yield from _between_question_marks(lines)
    yield from _fields(lines, is_flagged=bool(_FLAGGED.search(text)))
    for at, line in enumerate(lines):
        card = None if line.is_taken else _one_line(line)
        # A term or a highlight may mention code.
        if card and not (card.problem and re.search(r"^\W*\*\*|==\S+==|^#+ .*\?$", line.bare)):
            below = [] if card.back or card.problem else children(lines, at)
            yield card._replace(lines=[line, *below], back=card.back or joined(below))


def _labelled(lines: list[Line]) -> Iterator[MarkedCard]:
    """Yields the cards of `Q:`, `A:` and `C:` lines, as hashcards and repeater read them."""
    parts = _labelled_parts(lines)
    for at, (label, part) in enumerate(parts):
        if not label or part[0].is_taken:
            continue
        text = _after_label(part)
        if label == "C":
            yield MarkedCard(part, brackets_as_gaps(card_text(text)), is_cloze=True)
        elif label == "A":
            yield MarkedCard(part[:1], text, problem="it has no question")
        elif at + 1 < len(parts) and parts[at + 1][0] == "A":
            answer = parts[at + 1][1]
            is_choice = joined(answer[1:2]).startswith("B: ")
            problem = "it has options, but no Answer: line that names one" if is_choice else ""
            yield MarkedCard(part + answer, text, _after_label(answer), problem=problem)
        else:
            yield MarkedCard(part[:1], text)


def _labelled_parts(lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """Splits the lines at labels, rules and headings. Other notes have the label ""."""
    filled = [line for line in lines if not line.is_blank]
    labels = {line.number: found for line in filled if (found := _LABEL.match(line.bare))}
    # `- Q:` and `Q1:` may be part of an answer, so they count only with an answer right below.
    pairs = [
        (line.number, below.number)
        for line, below in pairwise(filled)
        if line.number in labels and below.number in labels
        if (labels[line.number][3][0] + labels[below.number][3][0]).upper() == "QA"
    ]
    paired = {number for pair in pairs for number in pair}
    parts: list[tuple[str, list[Line]]] = [("", [])]
    for before, line in zip([None, *lines], lines, strict=False):
        current, found = parts[-1][0], labels.get(line.number)
        is_label = found and (line.number in paired or _is_plain(found))
        label = _label(found[3], line, current) if found and is_label else ""
        ends: object = RULE.fullmatch(line.bare) or (before and before.schedules)
        if current not in ("", "Q"):
            ends = ends or (line.level and before and before.is_blank) or "?::" in line.bare
            # What follows a card in a bullet is not part of it.
            opener = parts[-2 if current == "A" and parts[-2][0] == "Q" else -1][1][0]
            is_item = BULLET.match(line.bare) and BULLET.match(opener.bare)
            ends = ends or (is_item and line.indent <= opener.indent)
        if label or ends:
            parts.append((label, []))
        parts[-1][1].append(line)
    return parts


def _is_plain(label: re.Match[str]) -> bool:
    return not label[4] and label[1] in ("", " ", "  ", "   ")


def _label(word: str, line: Line, current: str) -> str:
    """Returns the label that starts a new part on this line, or "" if the current part goes on."""
    label = word[0].upper()
    # `a: the slope` within an answer starts nothing.
    if word in ("a", "c") and current and (current, label) != ("Q", "A"):
        return ""
    if current == "A" == label or ((current, label) == ("Q", "C") and "[" not in line.text):
        return ""
    return label


def _after_label(part: list[Line]) -> str:
    label = _LABEL.match(part[0].text)
    first = part[0].text[label.end() if label else 0 :].strip()
    if label and label[2] and label[0].count("**") == 1:
        first = first.removesuffix("**")
    return "\n".join([first, *(line.text for line in part[1:])]).strip()


def _tagged(lines: list[Line]) -> list[MarkedCard]:
    """Returns a card for each line with `#card`. One may lie in the answer of another."""
    cards = []
    for at, line in enumerate(lines):
        tag = CARD_TAG.search(line.text) if not line.is_code and not line.is_taken else None
        if not tag or ("#" in tag[0] and not CARD_TAG.search(line.bare)) or _is_card(line):
            continue
        own, below = [line], children(lines, at)
        if BULLET.match(line.bare):
            own += takewhile(lambda one: not BULLET.match(one.bare), below)
            below = below[len(own) - 1 :]
            if not below and not GAP.search(joined(own)):
                own, below = own[:1], own[1:]
        elif (line.indent or is_only_tags(line)) and (above := _block_above(lines, at)):
            own, in_bullet = above + own, BULLET.match(above[0].bare)
            rest = children(lines, at - len(above))[len(above) :]
            below = rest if in_bullet else _run_below(lines, at)
        else:
            below = _run_below(lines, at)
        front = f"{own[0].words}\n{joined(own[1:])}"
        back = joined(below)
        if sum(bool(BULLET.match(one.bare)) for one in below) == 1 and BULLET.match(back):
            back = f"{below[0].words}\n{joined(below[1:])}"
        if "{{cloze " in front or (not back and GAP.search(front)):
            cards.append(MarkedCard(own + below, marks_as_gaps(front), back, is_cloze=True))
        elif not is_only_tags(line) or len(own) > 1:
            cards.append(MarkedCard(own + below, front, back, reverse=bool(tag[1])))
    return cards


def _block_above(lines: list[Line], at: int) -> list[Line]:
    """Returns the lines before index `at` of its paragraph or bullet."""
    start = at
    while start and not lines[start - 1].is_break and not BULLET.match(lines[start].bare):
        if CARD_TAG.search(lines[start - 1].bare):
            break
        start -= 1
    return lines[start:at]


def _run_below(lines: list[Line], at: int) -> list[Line]:
    start = at + 2 if at + 1 < len(lines) and lines[at + 1].is_blank else at + 1
    below = (lines[index] for index in range(start, len(lines)))
    return list(takewhile(lambda one: not one.is_break and not CARD_TAG.search(one.bare), below))


def _between_question_marks(lines: list[Line]) -> Iterator[MarkedCard]:
    """Yields the cards whose sides have a line of `?` or `??` between them."""
    blocks = list(runs([line for line in lines if not is_only_tags(line)]))
    places = {line.number: at for at, line in enumerate(lines)}
    for index, run in enumerate(blocks):
        marks = [at for at, line in enumerate(run) if _is_question_mark(line)]
        if len(marks) > 1:
            yield MarkedCard(run, joined(run), problem="put a blank line between these cards")
        if len(marks) != 1:
            continue
        front, mark, back = run[: marks[0]], run[marks[0]], run[marks[0] + 1 :]
        # A formatter puts blank lines round the mark, and a table needs one above it.
        at = places[mark.number]
        above = next((one for one in reversed(lines[max(at - 2, 0) : at]) if one.text), None)
        if not front and above and not above.is_taken:
            front = [above] if above.level else blocks[index - 1] if index else []
        following = blocks[index + 1] if index + 1 < len(blocks) else []
        if not back and following and places[following[0].number] <= at + 2:
            back = [] if any(map(_is_question_mark, following)) else following
        # One-line cards may stand right above.
        start = max((at + 1 for at, one in enumerate(front[:-1]) if _is_card(one)), default=0)
        front = front[start:]
        sides = [front[0].words if len(front) == 1 else joined(front), joined(back)]
        if ">" in mark.text:
            sides = [re.sub(r"(?m)^> ?(?:\[!.*)?", "", side) for side in sides]
        yield MarkedCard([*front, mark, *back], sides[0], sides[1], reverse="??" in mark.text)


def _is_question_mark(line: Line) -> bool:
    return line.bare.strip("> \t") in ("?", "??", "？", "？？")


def _fields(lines: list[Line], *, is_flagged: bool) -> Iterator[MarkedCard]:
    """Takes Dataview's `name:: value` lines, which are no cards, and yields those in doubt."""
    filled = [line for line in lines if not line.is_blank and not line.level]
    is_list = 2 * sum("::" in line.bare for line in filled) > len(filled) > 1
    for is_field, group in groupby(lines, lambda one: bool(_FIELD.match(one.bare))):
        run = [line for line in group if is_field and not line.is_taken and not line.schedules]
        found = [one for line in run if (one := _FIELD.match(line.text))]
        known = sum(
            bool(_FIELD_NAME.fullmatch(one[1]) or _FIELD_VALUE.match(one[2] or "")) for one in found
        )
        for line in run:
            are_properties = 3 * known >= len(run)
            if are_properties and len(line.bare.split()) <= _MOST_PROPERTY_WORDS:
                line.text, line.bare = "", ""
            elif are_properties or (line.words[:1].islower() and not (is_flagged or is_list)):
                problem = "it may be a property. For a card, put a space before the ::"
                yield MarkedCard([line], line.words, problem=problem)


def _is_card(line: Line) -> bool:
    return bool((card := _one_line(line)) and not card.problem)


def _one_line(line: Line) -> MarkedCard | None:
    """Returns the card of a line with `::`, `:::` or `>>`, unless that is surely code."""
    if "{{c" in line.bare or line.bare.lstrip().startswith(("|", ">>", ":::")):
        return None
    start, text = line.start, line.text
    marks = [mark for mark in _SEPARATOR.finditer(line.bare, start) if mark.start() > start]
    is_sure = len(marks) == 1 and line.schedules
    if not marks or (not is_sure and all(text.endswith("std", 0, mark.start()) for mark in marks)):
        return None
    marks = marks if is_sure else [mark for mark in marks if not _is_code(text, mark)]
    if len(marks) > 1:
        colons = [mark for mark in marks if mark[0] != ">>"]
        spaced = [mark for mark in colons if text[mark.start() - 1] in "?？ "]
        marks = spaced or colons or marks
    if not marks:
        return MarkedCard([line], line.words, problem=_MAY_BE_CODE)
    mark = marks[0]
    front, back = text[start : mark.start()].strip(), text[mark.end() :].strip()
    is_tight = mark[0] == "::" and re.fullmatch(r"\w::\w", text[mark.start() - 1 : mark.end() + 1])
    is_sentence = " " in front and front[-1] != "?" and back[:1].islower() and back.endswith(".")
    if len(marks) > 1:
        problem = f"it has more than one {mark[0]}"
    elif is_sentence and not is_sure and (is_tight or (mark[0] == ">>" and front.count(" ") > 2)):
        problem = _MAY_BE_CODE
    else:
        return MarkedCard([line], front, back, reverse=mark[0] == ":::")
    return MarkedCard([line], line.words, problem=problem)


def _is_code(text: str, mark: re.Match[str]) -> bool:
    """Returns whether the mark is part of a name, as in `std::map`, or else an operator."""
    before = text[max(mark.start() - 80, 0) : mark.start()]
    after = text[mark.end() : mark.end() + 80]
    if before.rstrip().endswith(("?", "？")):
        return False
    if mark[0] == ">>":
        return text.endswith(";") or bool(_OPERATOR.search(f"{before}>>{after}"))
    if after[:1].isspace() or not after:
        return bool(re.fullmatch(r"[a-z]\w* ", before) and re.match(r" [A-Z(\[a].* -> ", after))
    if before.endswith(" "):
        return bool(re.match(r"1\b|(?:before|after)\b", after))
    is_name = before[-1].isascii() and before[-1].isalnum() and _CODE_AFTER.match(after)
    return bool(is_name or _CODE_BEFORE.search(before) or text.endswith((";", "{")))
