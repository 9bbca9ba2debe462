"""Compares two versions of a deck's source, and merges a note that the student changed too."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace
lazy from rapidfuzz import fuzz

from swotup.cardtext.encoding import fold
from swotup.deckfile import keys
from swotup.deckfile.identity.matching import EditedCard, match_edits
from swotup.model.notes import AnyNote
from swotup.model.sides import all_sides
from swotup.model.wording import Wording, card_wording, earlier_text

type Pairs = dict[int, int]
"""The index of a note in the old version, by its index in the new one."""

_SETTINGS = ("id", "reverse", *keys.OPTIONS)
_ASIDES = ("hint", "explanation")
_COMMON_ANSWERS = ("true", "false", "yes", "no")
_COMPARED_CHARACTERS = 300
_ALIKE_QUESTIONS = 60
_ALIKE_ANSWERS = 75


class Merged(NamedTuple):
    note: AnyNote
    conflict: bool = False
    """Both changed one part, and the student's stays."""


def merge_note(base: AnyNote, mine: AnyNote, theirs: AnyNote) -> Merged:
    """Returns the student's note with the changes from `base` to `theirs`.

    Question and answer count as one part, since a half of each could teach a wrong fact.
    """
    if theirs in (base, mine):
        return Merged(mine)
    if mine == base:
        return Merged(theirs)
    kept = (tag for tag in mine.tags if tag in theirs.tags or tag not in base.tags)
    tags = tuple(dict.fromkeys([*kept, *(tag for tag in theirs.tags if tag not in base.tags)]))
    old, own, new = asdict(base), asdict(mine), asdict(theirs)
    if _content(mine) not in (_content(base), _content(theirs)):
        asides_differ = any(new[name] not in (old[name], own[name]) for name in _ASIDES)
        return Merged(replace(mine, tags=tags), asides_differ or _content(theirs) != _content(base))
    changes = {
        name: own[name]
        for name in (*_SETTINGS, *_ASIDES)
        if name in own and name in new and own[name] != old.get(name, own[name])
    }
    conflict = any(new[name] not in (old[name], own[name]) for name in _ASIDES if name in changes)
    return Merged(replace(theirs, tags=tags, **changes), conflict)


def first_wording(note: AnyNote) -> Wording:
    return card_wording(note, all_sides(note)[0].ordinal)


def pair_same(old: Sequence[AnyNote], new: Sequence[AnyNote]) -> Pairs:
    """Pairs the notes that are equal, then those with one id, then those with the same sides."""
    pairs: Pairs = {}
    clues: tuple[Callable[[AnyNote], Hashable], ...] = (repr, lambda note: note.id, first_wording)
    for clue in clues:
        waiting, taken = defaultdict[Hashable, deque[int]](deque), set(pairs.values())
        for index, note in enumerate(old):
            if index not in taken and (found := clue(note)):
                waiting[found].append(index)
        for index, note in enumerate(new if waiting else ()):
            if index not in pairs and (indexes := waiting.get(clue(note))):
                pairs[index] = indexes.popleft()
    return pairs


def pair_edited(old: Sequence[AnyNote], new: Sequence[AnyNote], same: Pairs) -> Pairs:
    """Pairs the notes outside `same` of which the new is a correction of the old."""
    taken = set(same.values())
    went = [index for index in range(len(old)) if index not in taken]
    came = [index for index in range(len(new)) if index not in same]
    if not (went and came):
        return {}
    before = _described(old, went, {index: index for index in taken})
    after = _described(new, came, same)
    answers = Counter(first_wording(note).answer for note in (*old, *new))
    return {
        came[new_at]: went[old_at]
        for old_at, new_at in match_edits(before, after, set())
        if not (before[old_at].written_id and after[new_at].written_id)
        and is_correction(
            before[old_at].wording,
            after[new_at].wording,
            answer_is_unique=answers[before[old_at].wording.answer] <= 2,
        )
    }


def is_correction(old: Wording, new: Wording, *, answer_is_unique: bool = True) -> bool:
    """Says whether one card corrects another, and does not just take its place in the file.

    It is stricter than `match_edits`, since here a wrong pair overwrites a card.
    """
    if earlier_text(Wording(old.question, ""), Wording(new.question, "")) is None:
        return True
    if old.answer == new.answer and answer_is_unique and fold(old.answer) not in _COMMON_ANSWERS:
        return True
    return (
        _likeness(old.question, new.question) >= _ALIKE_QUESTIONS
        and _likeness(old.answer, new.answer) >= _ALIKE_ANSWERS
    )


def _likeness(old: str, new: str) -> float:
    return fuzz.token_set_ratio(old[:_COMPARED_CHARACTERS], new[:_COMPARED_CHARACTERS])


def _described(notes: Sequence[AnyNote], wanted: list[int], anchors: Pairs) -> list[EditedCard]:
    """Describes the wanted notes for the matcher. A place is the unchanged note above."""
    above, places = -1, []
    for index in range(len(notes)):
        above = anchors.get(index, above)
        places.append(above)
    return [EditedCard(first_wording(notes[i]), notes[i].id, 0, "", (places[i],)) for i in wanted]


def _content(note: AnyNote) -> tuple[str, dict[str, object]]:
    apart = ("tags", *_SETTINGS, *_ASIDES)
    return note.kind, {name: value for name, value in asdict(note).items() if name not in apart}
