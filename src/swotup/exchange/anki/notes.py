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
from swotup.exchange.anki import occlusion, template
from swotup.exchange.anki.database import NoteType
from swotup.exchange.anki.schema import OWN_TYPE
from swotup.exchange.anki.sides import parse_sides
from swotup.exchange.anki.template import Program, TemplateSide
from swotup.exchange.html.from_html import card_text
from swotup.exchange.html.pieces import Link
from swotup.exchange.media_collector import MediaFinder
from swotup.exchange.names import short_hash
from swotup.exchange.result import check_length, validated
from swotup.model.notes import Choice, Cloze, Flashcard, Occlusion, Typed
from swotup.model.sides import REVERSED
from swotup.questions.question import MAX_TYPED_CHARACTERS
from swotup.questions.validate import validate

NO_ANSWER = "(The back of this card was empty.)"
OWN_GUID = "swotup:"
"""Starts the GUID of a note that swotup exported. The id of its first card follows."""

_GAP_NUMBERS = re.compile(r"\{\{c([0-9]+(?:,[0-9]+)*)::")
_GAP_EDGE = re.compile(r"(\{\{c[0-9]+(?:,[0-9]+)*::|\}\})")
_SWITCHES = {"Tags", "One by one"}
"""Popular cloze types hold these for their scripts to read."""
_TICKS = re.compile("[01](?: [01])+")

type _Note = Flashcard | Typed | Choice | Cloze | Occlusion


class RenderedNote(NamedTuple):
    note: _Note | UserError
    anki_ordinals: dict[int, int]
    """The Anki card behind each of our cards, by our ordinal."""


def note_id(guid: str, anki_ordinal: int = 0) -> str:
    """Returns our id for an Anki card's note. A second card gets the key of a reversed one."""
    return short_hash(guid) + (f"#{anki_ordinal}" if anki_ordinal else "")


def exported_id(guid: str) -> str:
    """Returns the card id in the GUID of a note that swotup exported, or else an empty string."""
    return guid.removeprefix(OWN_GUID).partition("\t")[0] if guid.startswith(OWN_GUID) else ""


class NoteRenderer:
    """Renders the notes of one note type."""

    def __init__(self, note_type: NoteType, link: Link, find: MediaFinder = lambda _: None) -> None:
        self._find = find
        self.type = note_type
        self._text = partial(card_text, link=link)
        self._programs: dict[int, tuple[Program, Program]] = {}

    def render(
        self, guid: str, fields: dict[str, str], anki_ordinals: list[int]
    ) -> list[RenderedNote]:
        """Returns our notes, or errors, for the cards that an Anki note has in one deck."""
        if self.type.cloze:
            try:
                return list(self._clozes(guid, fields, anki_ordinals))
            except UserError as error:
                return [RenderedNote(error, dict(enumerate(anki_ordinals)))]
        made = []
        for anki_ordinal in anki_ordinals:
            try:
                note = replace(self._card(fields, anki_ordinal), id=note_id(guid, anki_ordinal))
                made.append(RenderedNote(note, {0: anki_ordinal}))
            except UserError as error:
                made.append(RenderedNote(error, {0: anki_ordinal}))
        if anki_ordinals[:2] == [0, 1] and (pair := _as_reversed(made[0].note, made[1].note)):
            made[:2] = [RenderedNote(pair, {0: 0, REVERSED: 1})]
        return made

    def _sides(self, anki_ordinal: int) -> tuple[Program, Program]:
        if anki_ordinal not in self._programs:
            self._programs[anki_ordinal] = parse_sides(self.type, anki_ordinal)
        return self._programs[anki_ordinal]

    def _card(self, fields: dict[str, str], anki_ordinal: int) -> Flashcard | Typed | Choice:
        if choice := self._choice(fields):
            return choice
        front_program, back_program = self._sides(anki_ordinal)
        fields = fields | {"Card": self.type.templates[anki_ordinal].name}
        front = template.render(front_program, fields, front=True)
        question = self._question(front)
        answer = _without_front(question, self._text(template.render(back_program, fields).html))
        hint = self._text(front.hint)
        check_length(len(question) + len(answer) + len(hint))
        if 0 < len(typed := template.plain(front.typed)) <= MAX_TYPED_CHARACTERS:
            more = _without_front(literal(typed), _without_front(question, f"{answer}\n") + "\n")
            return Typed(
                question=question,
                accepted=(typed,),
                hint=hint,
                explanation=more,
                accents=self._accents(front),
            )
        if not answer:
            answer, others = self._unshown_fields(fields, front_program, back_program)
            return Flashcard(question=question, answer=answer, hint=hint, explanation=others)
        extra = self._text(fields.get("Extra", "")) if self.type.name == OWN_TYPE else ""
        answer = answer.removesuffix(f"\n{extra}").strip() if extra else answer
        return Flashcard(question=question, answer=answer, hint=hint, explanation=extra)

    def _choice(self, fields: dict[str, str]) -> Choice | None:
        """Reads a note of the Multiple Choice add-on, whose options only a script would show."""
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
        shown = self._text(front.html, keep_hidden=False) or self._text(front.html)
        if question := shown or self._text(front.spoken):
            return question
        raise UserError("the front of the card is empty")

    def _accents(self, front: TemplateSide) -> bool | None:
        # Our own note types do not say how their cards were marked.
        return None if self.type.name.startswith(OWN_TYPE) else front.accents

    def _unshown_fields(
        self, fields: dict[str, str], front: Program, back: Program
    ) -> tuple[str, str]:
        """Returns an answer for a back that shows nothing, and the other fields under their names.

        The answer is the fields that the back leaves to a script, which is not run here.
        """
        asked, meant = template.field_names(front), template.field_names(back)
        texts = {n: self._text(fields.get(n, "")) for n in self.type.fields if n not in asked}
        check_length(sum(map(len, texts.values())))
        answer = "\n".join(text for name, text in texts.items() if text and name in meant)
        others = (f"{literal(n)}: {text}" for n, text in texts.items() if text and n not in meant)
        return answer or NO_ANSWER, "\n".join(others)

    def _clozes(
        self, guid: str, fields: dict[str, str], anki_ordinals: list[int]
    ) -> Iterator[RenderedNote]:
        front_program, _ = self._sides(0)
        gapped = {
            name: _gap_numbers(fields.get(name, "")) for name in template.field_names(front_program)
        }
        if any(occlusion.MARK in fields.get(name, "") for name in self.type.fields):
            yield from self._occlusion(guid, fields, anki_ordinals, set(gapped))
            return
        if len(set(filter(None, gapped.values()))) <= 1 and not template.asks_for_gap(
            front_program
        ):
            note = self._cloze(fields)
            if validate(note) and not validate(tidy := replace(note, text=sound_gaps(note.text))):
                note = tidy
            if problems := validate(note):
                # Anki keeps a card whose gap is mistyped, and so do we, with its history.
                kept = Flashcard(question=note.text, answer=note.explanation or NO_ANSWER)
                yield RenderedNote(replace(kept, id=note_id(guid)), {0: anki_ordinals[0]})
                for anki_ordinal in anki_ordinals[1:]:
                    yield RenderedNote(UserError(problems[0]), {0: anki_ordinal})
                return
            numbers = cloze.numbers(note.text)
            places = {
                anki_ordinal + 1: anki_ordinal
                for anki_ordinal in anki_ordinals
                if anki_ordinal + 1 in numbers
            }
            yield RenderedNote(replace(note, id=note_id(guid)), places)
            for anki_ordinal in sorted(set(anki_ordinals) - set(places.values())):
                yield RenderedNote(
                    UserError(f"it has no gap c{anki_ordinal + 1}"), {0: anki_ordinal}
                )
            return
        # Each card shows other parts of the note, so each becomes a note of its own.
        for anki_ordinal in anki_ordinals:
            number = anki_ordinal + 1
            unseen = {name: "" for name, held in gapped.items() if held and number not in held}
            try:
                note = self._cloze(fields | unseen | {f"c{number}": "1"})
                text = sound_gaps(note.text) if validate(note) else note.text
                text = cloze.render(cloze.parse(text), number, partial(_gap, number))
                note = validated(replace(note, text=text, id=note_id(guid, anki_ordinal)))
                yield RenderedNote(note, {number: anki_ordinal})
            except UserError as error:
                yield RenderedNote(error, {0: anki_ordinal})

    def _occlusion(
        self, guid: str, fields: dict[str, str], anki_ordinals: list[int], asked: set[str]
    ) -> Iterator[RenderedNote]:
        own = {name: fields.get(name, "") for name in self.type.fields}
        note = occlusion.read_occlusion(own, asked, self._text, self._find)
        places = {m.number: m.number - 1 for m in note.masks if m.number - 1 in anki_ordinals}
        yield RenderedNote(replace(note, id=note_id(guid)), places)
        for anki_ordinal in sorted(set(anki_ordinals) - set(places.values())):
            yield RenderedNote(UserError("it has no mask on the picture"), {0: anki_ordinal})

    def _cloze(self, fields: dict[str, str]) -> Cloze:
        front_program, back_program = self._sides(0)
        front = template.render(front_program, fields, front=True)
        text, hint = self._question(front), self._text(front.hint)
        back = template.render(
            back_program, fields, without=_SWITCHES | template.field_names(front_program)
        )
        more = _without_front(text, self._text(back.html))
        if "{{c" in more:
            with suppress(UserError):
                more = cloze.render(cloze.parse(more))
        check_length(len(text) + len(more) + len(hint))
        type_in = True if cloze.OPENING.search(front.typed) else None
        accents = self._accents(front)
        return Cloze(text=text, hint=hint, explanation=more, type_in=type_in, accents=accents)


def _gap_numbers(field: str) -> frozenset[int]:
    listed = _GAP_NUMBERS.findall(field)
    return frozenset(int(number[:9]) for numbers in listed for number in numbers.split(","))


def sound_gaps(text: str) -> str:
    """Returns a cloze in which gaps that are empty, unclosed or numbered 0 are plain text."""
    stack: list[tuple[list[str], list[str]]] = [([], [])]  # The numbers and text of each open gap.
    for piece in _GAP_EDGE.split(text):
        if opening := _GAP_NUMBERS.fullmatch(piece):
            numbers = (n for n in opening[1].split(",") if 0 < int(n[:9]) <= cloze.MAX_NUMBER)
            if len(stack) > cloze.MAX_DEPTH:
                return text
            stack.append((list(numbers), []))
        elif piece == "}}" and len(stack) > 1:
            listed, pieces = stack.pop()
            content = "".join(pieces)
            answer = content if "{{c" in content else content.partition("::")[0]
            is_sound = listed and answer.strip()
            stack[-1][1].append(f"{{{{c{','.join(listed)}::{content}}}}}" if is_sound else answer)
        else:
            stack[-1][1].append(piece)
    return "".join(piece for _, pieces in stack for piece in pieces).strip()


def _gap(number: int, gap: cloze.Gap) -> str:
    hint = f"::{gap.hint}" if gap.hint else ""
    return f"{{{{c{number}::{cloze.render(gap.parts)}{hint}}}}}"


def _without_front(question: str, answer: str) -> str:
    """Returns the answer without the copy of the question that it often starts with."""
    return answer.removeprefix(f"{question}\n").strip()


def _after(lines: str, text: str) -> str | None:
    """Returns the rest of a text that starts with these whole lines, or None if it does not."""
    return text[len(lines) :].strip() if f"{text}\n".startswith(f"{lines}\n") else None


def _as_reversed(there: _Note | UserError, back: _Note | UserError) -> Flashcard | None:
    """Joins two cards into a reversed note, if each one's answer is the other's question."""
    if not (isinstance(there, Flashcard) and isinstance(back, Flashcard)):
        return None
    rest = _after(back.question, there.answer)
    if (
        rest is None
        or rest != _after(there.question, back.answer)
        or back.hint not in ("", there.hint)
    ):
        return None
    return replace(there, answer=back.question, explanation=rest or there.explanation, reverse=True)
