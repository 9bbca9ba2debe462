"""Finds the cards that ordinary notes imply: question headings, tables, terms and highlights."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from swotup.cardtext.cloze import OPENING
from swotup.exchange.markdown.lines import BULLET, RULE, Line, children, is_only_tags, joined, runs
from swotup.exchange.markdown.text import GAP, marks_as_gaps
from swotup.exchange.markdown.written import MarkedCard
from swotup.exchange.tables.headings import role

_BOLD_QUESTION = re.compile(r"(?:\d+[.)] )?\*\*[^*]++(?<=[?？])\*\*")
_CALLOUT = re.compile(r"(?i)> ?\[!(?:question|faq|card|flashcard)\][-+]? +(.*[?？])")
_BELOW_HEADINGS = 7
_TERM = re.compile(
    r"(\*\*|__)((?:(?!\1).){1,120}+)\1(?: (\([^()]*+\)))?(\s*+[:：]|\s++[-=→]++\s|\s*+[–—])?"
)
_TABLE_RULE = re.compile(r"\s*+\|?\s*+:?-++:?\s*+\|\s*+:?-++:?\s*+\|?")
_NO_TERM = re.compile(
    r"(?i)(?:note|nb|n\.b\.|example|e\.g\.|tip|hint|warning|caution|important|remember|reminder"
    r"|to ?do|date|due|deadline|time|when|where|room|e-?mail|office hour|author|lecturer?|professor"
    r"|instructor|teacher|course|topic|tag|status|source|link|reading|homework|exam|step|week|part"
    r"|see also|reference|further reading|resource|summary|conclusion|introduction|overview"
    r"|(?:table of )?content|illustration|explanation|question|answer|licen[cs]e)s?(?: \d+)?"
)
_ASPECT = re.compile(
    r"(?i)(?:definition|function|purpose|location|structure|cause|symptom|treatment|use|usage|pro"
    r"|con|(?:dis)?advantage|formula|unit|type|role|description|goal|result|input|output)s?"
)
_OPPOSED = re.compile(r"(?i)(?:pro|con|(?:dis)?advantage|strength|benefit|before|do|x)s?")
_COMPARISON = re.compile(r"(?i)\b(?:vs|versus|differ\w*|compar\w*)\b")


def title(line: Line) -> str:
    """Returns a heading's words without their number or emphasis."""
    words = re.sub(r" #++$", "", line.words)
    if words.startswith("**") and words.endswith("**") and words.count("**") == 2:
        words = words[2:-2]
    return re.sub(r"^(?:Q?\d{1,3}[.):]|Q[.:]) +", "", words)


def asked_cards(lines: list[Line]) -> Iterator[MarkedCard]:
    """Yields a card for each heading, bold line or callout that asks a question."""
    for at, line in enumerate(lines):
        if not line.is_taken and (callout := _CALLOUT.fullmatch(line.text)) and not line.is_code:
            below = (lines[index] for index in range(at + 1, len(lines)))
            body = list(takewhile(lambda one: re.match(r">(?! ?\[!)", one.text), below))
            yield MarkedCard([line, *body], callout[1], re.sub(r"(?m)^> ?", "", joined(body)))
    levels = {
        at: line.level or _BELOW_HEADINGS
        for at, line in enumerate(lines)
        if line.level or _BOLD_QUESTION.fullmatch(line.bare)
    }
    asks = {at for at in levels if re.search(r"[?？؟]\W{0,3}$|\w\? \(", title(lines[at]))}
    topics = [at for at in levels if not _NO_TERM.fullmatch(title(lines[at]))]
    counts, asking = Counter(levels[at] for at in topics), Counter(levels[at] for at in asks)
    asks |= {at for at in topics if 2 * asking[levels[at]] > counts[levels[at]]}
    for at in sorted(asks):
        end = at + 1
        while end < len(lines) and not lines[end].is_taken and not RULE.fullmatch(lines[end].bare):
            if end in levels and (end in asks or levels[end] <= levels[at] or levels[at] == 1):
                break
            end += 1
        answer = _answer(lines[at + 1 : end], title(lines[at]))
        heads_cards = end < len(lines) and (lines[end].is_taken or levels.get(end, 0) > levels[at])
        if not lines[at].is_taken and (answer or not heads_cards):
            yield MarkedCard([lines[at], *answer], title(lines[at]), joined(answer))


def _answer(body: list[Line], question: str) -> list[Line]:
    """Returns a question's section without the tables and highlights that trail its answer."""
    body = [line for line in body if not is_only_tags(line)]
    blocks = list(runs(body))
    last = next((line.number for line in reversed(body) if line.text), 0)
    while len(blocks) > 1 and not blocks[-2][-1].text.rstrip("*").endswith(":"):
        block = blocks.pop()
        if not any(_rows(block, question)) and not any(GAP.search(line.bare) for line in block):
            break
        last = blocks[-1][-1].number
    return [line for line in body if line.number <= last]


def implied_cards(lines: list[Line]) -> Iterator[MarkedCard]:
    """Yields the cards of terms, tables and highlights, in lines that are not taken."""
    headings, heading = {}, ""
    for line in lines:
        headings[line.number] = heading = title(line) if line.level else heading
    found = [
        (card, headings[run[0].number])
        for run in runs(lines)
        for card in _rows(run, headings[run[0].number])
    ]
    found += _terms(lines, headings)
    counts = Counter(card.front for card, _ in found)
    for card, subject in found:
        # "Function" asks nothing until it says of what.
        if subject and (counts[card.front] > 1 or _ASPECT.fullmatch(card.front)):
            yield card._replace(front=f"{subject}: {card.front}")
        else:
            yield card
    yield from _highlights(lines)


def _rows(run: list[Line], heading: str) -> Iterator[MarkedCard]:
    """Yields a card for each row of the run's two-column tables."""
    for is_table, group in groupby(run, lambda line: "|" in line.bare):
        table = list(group)
        if not is_table or len(table) < 3 or not _TABLE_RULE.fullmatch(table[1].bare):
            continue
        left, right, *_ = [*_cells(table[0]), "", ""]
        names_both = all(name and name.lower() in heading.lower() for name in (left, right))
        if _OPPOSED.fullmatch(left) or (names_both and _COMPARISON.search(heading)):
            problem = "its columns are compared, and neither asks for the other"
            yield MarkedCard(table, table[0].text, problem=problem)
            continue
        if any(GAP.search(line.bare) for line in table):
            continue
        is_swapped = (role(left), role(right)) == ("answer", "question")
        for line in table[2:]:
            cells = _cells(line)
            front, back, *_ = [*(cells[::-1] if is_swapped else cells), "", ""]
            # A table without headings may hold a lecture's date and room.
            if any(cells) and (left or not _NO_TERM.fullmatch(front)):
                problem = "it has more than two cells" if any(cells[2:]) else ""
                yield MarkedCard([line], front, back, problem=problem)


def _cells(line: Line) -> list[str]:
    bars = [-1, *(bar.start() for bar in re.finditer(r"(?<!\\)\|", line.bare)), len(line.text)]
    cells = [line.text[start + 1 : end].strip() for start, end in pairwise(bars)]
    cells = cells[line.bare.lstrip().startswith("|") : -1 if line.bare.endswith("|") else None]
    cells = [re.sub(r"<br ?/?>", "\n", cell).replace("\\|", "|") for cell in cells or [""]]
    return [re.sub(r"^\*\*([^*]++)\*\*$", r"\1", cell) for cell in cells]


def _terms(lines: list[Line], headings: dict[int, str]) -> Iterator[tuple[MarkedCard, str]]:
    """Yields the card of each `- **term**: meaning`, with the bullet or heading above it."""
    parents: list[Line] = []
    for at, line in enumerate(lines):
        if not BULLET.match(line.bare):
            parents = parents if line.is_blank or line.indent else []
            continue
        parents = [*(one for one in parents if one.indent < line.indent), line]
        term, meaning = _term(line)
        if line.is_taken or not term:
            continue
        if _NO_TERM.fullmatch(term):
            problem = "it reads as a label. For a card, write ` :: ` after it"
            if not GAP.search(line.bare):
                yield MarkedCard([line], line.words, problem=problem), ""
            continue
        below = children(lines, at)
        own = list(takewhile(lambda one: not one.is_taken and not _term(one)[0], below))
        own = below if meaning.endswith(":") else own
        if meaning or own:
            subject = headings[line.number]
            if len(parents) > 1:
                subject = _term(parents[-2])[0] or parents[-2].words.strip("*:")
            yield MarkedCard([line, *own], term, f"{meaning}\n{joined(own)}"), subject


def _term(line: Line) -> tuple[str, str]:
    """Returns the term that a bullet defines and its meaning, or two empty strings."""
    found = _TERM.match(line.bare, line.start) if BULLET.match(line.bare) else None
    if not found or not (found[4] or found[2].endswith((":", "：", "?"))):
        return "", ""
    term = line.text[slice(*found.span(2))].rstrip(":： ")
    return f"{term} {line.text[slice(*found.span(3))]}".strip(), line.text[found.end() :].strip()


def _highlights(lines: list[Line]) -> Iterator[MarkedCard]:
    """Yields a cloze for each paragraph, bullet or table with highlights or gaps."""
    for run in runs([line for line in lines if not is_only_tags(line)]):
        starts = [at for at, line in enumerate(run) if at and BULLET.match(line.bare)]
        # Obsidian's plugin schedules a whole list as one note.
        is_whole = len(run[-1].schedules) > max(len(GAP.findall(run[-1].bare)), 1)
        for start, end in pairwise([0, *([] if is_whole else starts), len(run)]):
            block = run[start:end]
            bare = "\n".join(line.bare for line in block)
            if not GAP.search(bare) and not OPENING.search(bare):
                continue
            text = joined(block) if is_whole else f"{block[0].words}\n{joined(block[1:])}"
            if block[0].bare.startswith(">"):
                text = re.sub(r"(?m)^(?:> ?|\[![\w-]++\][-+]? ?)", "", text)
            if re.search(r"[^\W\d]|\0", GAP.sub("", bare)) or len(GAP.findall(bare)) > 1:
                cloze = text if OPENING.search(bare) else marks_as_gaps(text)
                yield MarkedCard(block, cloze, is_cloze=True)
            else:
                yield MarkedCard(block, text, problem="all of it is highlighted, so nothing asks")
