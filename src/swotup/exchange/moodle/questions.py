"""Moodle's question types as notes, whichever format they were written in."""

import html
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from swotup.cardtext.markdown import literal
from swotup.errors import UserError
from swotup.exchange.html.from_html import card_text
from swotup.exchange.html.guess import text_or_html
from swotup.exchange.media_collector import MediaCollector
from swotup.exchange.result import ImportedNote, check_length, excerpt, validated
from swotup.model.notes import (
    MAX_PARTS,
    AnyNote,
    Choice,
    Cloze,
    Flashcard,
    Number,
    Part,
    Parts,
    Typed,
    encode_note,
    part_label,
)

BLANK = "_____"
EMBEDDED = re.compile(r"\{[0-9]{0,3}:([A-Z_]{2,20}):((?:\\.|[^\\{}]|\{[^{}]*+\})*+)\}", re.DOTALL)
"""A question inside the text of another, such as `{1:SHORTANSWER:=Lima}`."""

_SLOT = re.compile("\ue000([0-9]+)\ue001")
_WEIGHT = re.compile(r"\s*%(-?[0-9]+(?:[.,][0-9]+)?)%")
_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?"
)
_TEX = re.compile(r"\$\$([^$]+)\$\$")
_NO_TOPIC = re.compile(r"\$\w+\$|top|Default for .*")


class MoodleAnswer(NamedTuple):
    text: str
    percent: float = 100
    feedback: str = ""


def formatted(text: str, form: str, collector: MediaCollector) -> str:
    """Returns card text for text in one of Moodle's formats. Its own allows HTML."""
    if form == "html":
        return card_text(_TEX.sub(r"\\(\1\\)", text.strip()), collector.link)
    check_length(len(text))
    if form.startswith("plain"):
        return literal(text.strip())
    return collector.relink(text.strip()) if form == "markdown" else text_or_html(text, collector)


def category_tags(path: str) -> list[str]:
    """Returns a tag for each level of a category such as `$course$/top/Cells`."""
    levels = (level.strip() for level in path[:500].replace("//", "-").split("/"))
    return [level for level in levels if not _NO_TOPIC.fullmatch(level)]


def entry(note: AnyNote, feedback: str, tags: Iterable[str], hint: str = "") -> ImportedNote:
    """Completes a note with what all types share. Raises UserError if it cannot be asked."""
    if not isinstance(note, Cloze) and not note.question.strip("_ ."):
        raise UserError("it has no question")
    names = ("-".join(tag.replace(",", " ").split()) for tag in tags)
    explanation = "\n\n".join(filter(None, (feedback, note.explanation)))
    note = replace(
        note, explanation=explanation, hint=hint, tags=tuple(dict.fromkeys(filter(None, names)))
    )
    check_length(len(encode_note(note)))
    return ImportedNote(validated(note))


def weighted(written: str, percent: float) -> tuple[str, float]:
    """Returns an answer's text and its credit, which a leading `%50%` sets."""
    if weight := _WEIGHT.match(written):
        return written[weight.end() :].strip(), float(weight[1].replace(",", "."))
    return written.strip(), percent


def choice(question: str, answers: Sequence[MoodleAnswer], *, several: bool = False) -> Choice:
    """Returns a choice card. With `several`, every answer that earns credit is to be ticked."""
    right = [answer.text for answer in answers if answer.percent > 0] if several else []
    return Choice(
        question=question,
        choices=tuple(answer.text for answer in answers),
        answers=tuple(right) or _best(answers),
        explanation=_feedback(answers),
    )


def typed(question: str, answers: Sequence[MoodleAnswer], *, case: bool = False) -> AnyNote:
    """Returns a typed card, or a flashcard if every right answer is a pattern, such as `mito*`."""
    best, explanation = _best(answers), _feedback(answers)
    exact = [text.replace(r"\*", "*") for text in best if not _is_pattern(text)]
    if not exact:
        shown = " or ".join(literal(text.replace("*", "…")) for text in best)
        return Flashcard(question=question, answer=shown, explanation=explanation)
    known = {text if case else text.casefold() for text in best}
    wrong = [
        one.text for one in answers if (one.text if case else one.text.casefold()) not in known
    ]
    return Typed(
        question=question,
        accepted=tuple(exact),
        reject=tuple(text for text in wrong if text and not _is_pattern(text)),
        case=case or None,
        explanation=explanation,
    )


def number(question: str, answers: Sequence[MoodleAnswer]) -> Number:
    """Returns a number card, from answers written as `3`, `3:0.5` or `2.5..3.5`."""
    ranges = sorted(map(_value_and_tolerance, _best(answers)), key=lambda pair: -pair[1])
    value, tolerance = ranges[0]
    if any(abs(other - value) + margin > tolerance for other, margin in ranges):
        raise UserError("it has several right numbers, and a card has one")
    named = [
        answer._replace(text=re.sub(r":[0.]*$", "", answer.text).replace(":", " ± "))
        for answer in answers
    ]
    return Number(
        question=question,
        number=f"{value:g}",
        tolerance=f"{tolerance:g}" if tolerance else "",
        explanation=_feedback(named),
    )


def matching(question: str, pairs: Sequence[tuple[str, str]]) -> Parts:
    """Returns a problem with a choice for each pair. A pair with no left side is a distractor."""
    choices = tuple(dict.fromkeys(right for _, right in pairs))
    asked = [(left, right) for left, right in pairs if left]
    if len(asked) > MAX_PARTS:
        raise UserError(f"it matches more than {MAX_PARTS} pairs")
    parts = (Choice(question=left, choices=choices, answers=(right,)) for left, right in asked)
    return _problem(question, parts)


def embedded(source: str, convert: Callable[[str], str]) -> AnyNote:
    """Returns a cloze if each embedded question is one word to type, and otherwise a problem."""
    notes: list[AnyNote] = []

    def take(match: re.Match[str]) -> str:
        if len(notes) == MAX_PARTS:
            raise UserError(f"it has more than {MAX_PARTS} gaps")
        notes.append(_embedded_note(match[1], match[2], convert))
        return f"\ue000{len(notes) - 1}\ue001"

    text = convert(EMBEDDED.sub(take, re.sub("[\ue000\ue001]", "", source)))
    if not notes or [int(slot) for slot in _SLOT.findall(text)] != list(range(len(notes))):
        raise UserError("its embedded answers cannot be read")
    words = [
        literal(note.accepted[0])
        for note in notes
        if isinstance(note, Typed) and note == Typed(accepted=note.accepted[:1])
    ]
    if len(words) == len(notes):
        return Cloze(
            text=_SLOT.sub(lambda m: gap(int(m[1]) + 1, words[int(m[1])]), text), type_in=True
        )
    if len(notes) == 1:
        return replace(notes[0], question=_SLOT.sub(BLANK, text))
    stem = _SLOT.sub(lambda slot: f"{part_label(int(slot[1]))} {BLANK}", text)
    return _problem(stem, (replace(note, question="Fill this gap.") for note in notes))


def gap(ordinal: int, *texts: str) -> str:
    """Returns a cloze's gap, from its answer and perhaps a hint, which cannot end it early."""
    safe = (re.sub(r"\}(?=\}|$)", "} ", text).replace("::", ":\u2060:") for text in texts)
    return f"{{{{c{ordinal}::{'::'.join(safe)}}}}}"


def _problem(stem: str, notes: Iterable[AnyNote]) -> Parts:
    # The marks are a float, as when the deck is read, so that both store the same note.
    return Parts(question=stem, parts=tuple(Part(note, marks=1.0) for note in notes))


def _embedded_note(kind: str, body: str, convert: Callable[[str], str]) -> AnyNote:
    is_choice = kind.startswith(("MULTI", "MC", "MR"))
    answers = []
    for written in filter(str.strip, re.split(r"(?<!\\)~", body)):
        written, *feedback = (
            re.sub(r'\\([}#~/"])', r"\1", piece)
            for piece in re.split(r"(?<![\\&])#", written.strip(), maxsplit=1)
        )
        text, percent = weighted(written.removeprefix("="), 100 * written.startswith("="))
        text = convert(text) if is_choice else html.unescape(text)
        answers.append(MoodleAnswer(text, percent, convert("".join(feedback))))
    if is_choice:
        return choice("", answers, several=kind.startswith(("MULTIRESPONSE", "MR")))
    if kind in ("NUMERICAL", "NM"):
        return number("", answers)
    if kind.startswith(("SHORTANSWER", "SA", "MW")):
        return typed("", answers, case=kind.endswith("C"))
    raise UserError(f"swotup cannot ask an embedded question of the type {kind}")


def _best(answers: Sequence[MoodleAnswer]) -> tuple[str, ...]:
    most = max((answer.percent for answer in answers), default=0)
    best = [answer.text for answer in answers if answer.percent == most and answer.text]
    if not (most > 0 and best):
        raise UserError("none of its answers is marked as right")
    return tuple(dict.fromkeys(best))


def _feedback(answers: Sequence[MoodleAnswer]) -> str:
    """Returns each answer's feedback after that answer, since a card shows all of it at once."""
    ranked = sorted(answers, key=lambda answer: -answer.percent)
    return "\n\n".join(
        f"{text if text.strip('*') else 'Any other answer'}: {feedback}"
        for text, _, feedback in ranked
        if feedback
    )


def _is_pattern(text: str) -> bool:
    return text.startswith("*") or (text.endswith("*") and not text.endswith(r"\*"))


def _value_and_tolerance(written: str) -> tuple[Decimal, Decimal]:
    first, mark, second = written.replace(",", ".").partition(".." if ".." in written else ":")
    texts = first.strip(), second.strip() or "0"
    # "1,000" is a thousand to some teachers, and one to others.
    if not all(map(_NUMBER.fullmatch, texts)) or re.search(r"(?<!\b0),[0-9]{3}\b", written):
        raise UserError(f"its answer, {excerpt(written)}, is not a plain number")
    one, other = map(Decimal, texts)
    return ((one + other) / 2, abs(other - one) / 2) if mark == ".." else (one, abs(other))
