"""An Anki note, rendered through its templates into notes of ours."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from swotup.cardtext import cloze
from swotup.cardtext.markdown import literal
from swotup.errors import UserError
from swotup.exchange.anki import template
from swotup.exchange.anki.database import NoteType
from swotup.exchange.anki.schema import OWN_TYPE
from swotup.exchange.anki.sides import NO_OCCLUSION, programs
from swotup.exchange.anki.template import Program, TemplateSide
from swotup.exchange.html.from_html import Link, card_text
from swotup.exchange.names import short_hash
from swotup.exchange.result import check_length, checked
from swotup.model.notes import Choice, Cloze, Flashcard, Typed
from swotup.model.sides import REVERSED
from swotup.questions.question import MAX_TYPED_CHARACTERS
from swotup.questions.validate import validate

NO_ANSWER = "(The back of this card was empty.)"
OWN_GUID = "swotup:"
"""Starts the GUID of a note that swotup exported. The id of its first card follows."""

_GAP_NUMBERS = re.compile(r"\{\{c([0-9]+(?:,[0-9]+)*)::")
_SWITCHES = {"Tags", "One by one"}
"""Popular cloze types hold these for their scripts to read."""
_TICKS = re.compile("[01](?: [01])+")

Made = Flashcard | Typed | Choice | Cloze


class Rendered(NamedTuple):
    note: Made | UserError
    ordinals: dict[int, int]
    """The Anki card behind each ordinal."""


def note_id(guid: str, ordinal: int = 0) -> str:
    """A second card has the key of a reversed one, however its note is split up."""
    return short_hash(guid) + (f"#{ordinal}" if ordinal else "")


def origin(guid: str) -> str:
    return guid.removeprefix(OWN_GUID).partition("\t")[0] if guid.startswith(OWN_GUID) else ""


class Renderer:
    """For the notes of one type."""

    def __init__(self, note_type: NoteType, link: Link) -> None:
        self.type = note_type
        self._text = partial(card_text, link=link)
        self._programs: dict[int, tuple[Program, Program]] = {}

    def notes(self, guid: str, fields: dict[str, str], ordinals: list[int]) -> list[Rendered]:
        """`ordinals` are those of the cards that the note has in one deck."""
        if self.type.cloze:
            try:
                return list(self._clozes(guid, fields, ordinals))
            except UserError as error:
                return [Rendered(error, dict(enumerate(ordinals)))]
        made = []
        for ordinal in ordinals:
            try:
                note = replace(self._card(fields, ordinal), id=note_id(guid, ordinal))
                made.append(Rendered(note, {0: ordinal}))
            except UserError as error:
                made.append(Rendered(error, {0: ordinal}))
        if ordinals[:2] == [0, 1] and (pair := _both_ways(made[0].note, made[1].note)):
            made[:2] = [Rendered(pair, {0: 0, REVERSED: 1})]
        return made

    def _sides(self, ordinal: int) -> tuple[Program, Program]:
        if ordinal not in self._programs:
            self._programs[ordinal] = programs(self.type, ordinal)
        return self._programs[ordinal]

    def _card(self, fields: dict[str, str], ordinal: int) -> Flashcard | Typed | Choice:
        if choice := self._choice(fields):
            return choice
        asking, answering = self._sides(ordinal)
        fields = fields | {"Card": self.type.templates[ordinal].name}
        front = template.render(asking, fields, front=True)
        question = self._question(front)
        answer = _without(question, self._text(template.render(answering, fields).html))
        hint = self._text(front.hint)
        check_length(len(question) + len(answer) + len(hint))
        if 0 < len(typed := template.plain(front.typed)) <= MAX_TYPED_CHARACTERS:
            more = _without(literal(typed), _without(question, f"{answer}\n") + "\n")
            return Typed(question=question, accepted=(typed,), hint=hint, explanation=more)
        # A template may leave its fields to a script, which is not run here.
        answer = answer or self._unasked(fields, asking) or NO_ANSWER
        extra = self._text(fields.get("Extra", "")) if self.type.name == OWN_TYPE else ""
        answer = answer.removesuffix(f"\n{extra}").strip() if extra else answer
        return Flashcard(question=question, answer=answer, hint=hint, explanation=extra)

    def _choice(self, fields: dict[str, str]) -> Choice | None:
        """The Multiple Choice add-on's notes, whose options only a script puts on the card."""
        if "Q_1" not in fields or not _TICKS.fullmatch(template.plain(fields.get("Answers", ""))):
            return None
        texts = {name: self._text(fields.get(name, "")) for name in self.type.fields}
        check_length(sum(map(len, texts.values())))
        ticks = texts.pop("Answers").split()
        options = [texts.pop(name) for name in list(texts) if re.fullmatch("Q_[0-9]+", name)]
        options = list(filter(None, options))
        question = "\n".join(filter(None, (texts.pop("Title", ""), texts.pop("Question", ""))))
        more = "\n\n".join(text for name, text in texts.items() if text and "QType" not in name)
        right = tuple(option for option, tick in zip(options, ticks, strict=False) if tick == "1")
        note = Choice(question=question, choices=tuple(options), answers=right, explanation=more)
        return None if len(ticks) < len(options) or validate(note) else note

    def _question(self, front: TemplateSide) -> str:
        shown = self._text(front.html, hidden=False) or self._text(front.html)
        if question := shown or self._text(front.spoken):
            return question
        raise UserError("the front of the card is empty")

    def _unasked(self, fields: dict[str, str], asking: Program) -> str:
        asked = template.field_names(asking)
        names = (name for name in self.type.fields if name not in asked)
        text = "\n".join(filter(None, (self._text(fields.get(name, "")) for name in names)))
        check_length(len(text))
        return text

    def _clozes(self, guid: str, fields: dict[str, str], ordinals: list[int]) -> Iterator[Rendered]:
        asking, _ = self._sides(0)
        gapped = {name: _numbers(fields.get(name, "")) for name in template.field_names(asking)}
        if any("image-occlusion:" in fields[name] for name in gapped if gapped[name]):
            raise UserError(NO_OCCLUSION)
        if len(set(filter(None, gapped.values()))) <= 1 and not template.asks_for_gap(asking):
            note = self._cloze(fields)
            if problems := validate(note):
                # Anki keeps a card whose gap is mistyped, and so do we, with its history.
                kept = Flashcard(question=note.text, answer=note.explanation or NO_ANSWER)
                yield Rendered(replace(kept, id=note_id(guid)), {0: ordinals[0]})
                for ordinal in ordinals[1:]:
                    yield Rendered(UserError(problems[0]), {0: ordinal})
                return
            numbers = cloze.numbers(note.text)
            places = {ordinal + 1: ordinal for ordinal in ordinals if ordinal + 1 in numbers}
            yield Rendered(replace(note, id=note_id(guid)), places)
            for ordinal in sorted(set(ordinals) - set(places.values())):
                yield Rendered(UserError(f"it has no gap c{ordinal + 1}"), {0: ordinal})
            return
        # Each card shows other parts of the note, so each becomes a note of its own.
        for ordinal in ordinals:
            number = ordinal + 1
            unseen = {name: "" for name, held in gapped.items() if held and number not in held}
            try:
                note = self._cloze(fields | unseen | {f"c{number}": "1"})
                text = cloze.render(cloze.parse(note.text), number, partial(_gap, number))
                note = checked(replace(note, text=text, id=note_id(guid, ordinal)))
                yield Rendered(note, {number: ordinal})
            except UserError as error:
                yield Rendered(error, {0: ordinal})

    def _cloze(self, fields: dict[str, str]) -> Cloze:
        asking, answering = self._sides(0)
        front = template.render(asking, fields, front=True)
        text, hint = self._question(front), self._text(front.hint)
        back = template.render(answering, fields, without=_SWITCHES | template.field_names(asking))
        more = _without(text, self._text(back.html))
        if "{{c" in more:
            with suppress(UserError):
                more = cloze.render(cloze.parse(more))
        check_length(len(text) + len(more) + len(hint))
        return Cloze(text=text, hint=hint, explanation=more)


def _numbers(field: str) -> frozenset[int]:
    listed = _GAP_NUMBERS.findall(field)
    return frozenset(int(number[:9]) for numbers in listed for number in numbers.split(","))


def _gap(number: int, gap: cloze.Gap) -> str:
    hint = f"::{gap.hint}" if gap.hint else ""
    return f"{{{{c{number}::{cloze.render(gap.parts)}{hint}}}}}"


def _without(question: str, answer: str) -> str:
    """The back of a card often starts by repeating the front, which stays in view here."""
    return answer.removeprefix(f"{question}\n").strip()


def _both_ways(there: Made | UserError, back: Made | UserError) -> Flashcard | None:
    """One reversed note, if each card's answer is the other's question and the same remainder."""
    if not (isinstance(there, Flashcard) and isinstance(back, Flashcard)):
        return None
    rests = {
        f"{one.answer}\n".removeprefix(f"{other.question}\n").strip()
        if f"{one.answer}\n".startswith(f"{other.question}\n")
        else None
        for one, other in ((there, back), (back, there))
    }
    rest = rests.pop()
    if rests or rest is None or back.hint not in ("", there.hint):
        return None
    return replace(there, answer=back.question, explanation=rest or there.explanation, reverse=True)
