"""Decks of made-up cards, with the lengths, scripts and word frequencies of real ones."""

import json
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple

SUBJECTS = ("anatomy", "biology", "chemistry", "history", "languages", "law", "physics", "stats")
COMMON = (
    "the of a and to in is that for which with as by its are on from when each between "
    "rate cell model value energy system function mean pressure theory error acid force "
    "protein sample gradient contract treaty membrane variance entropy velocity artery "
    "café naïve Schrödinger über señal corazón энергия клетка ενέργεια 能量 細胞 طاقة"
)
OPENINGS = ("What is", "Why does", "How do you find", "Which", "When does", "Define", "Name the")
MATH = (r"$\frac{a}{b}$", "$x^2 + y^2$", r"$\sum_i p_i \log p_i$", "`df[x]`", "**always**", "95%")
_ONSETS = "b c d f g h l m n p r s t v br ch cr gl ph pl pr st th tr"
_RHYMES = "a e i o u an ar en er ia ic in is ol on or ul um us y"
_RARE_WORDS = 30_000


class MadeUpNote(NamedTuple):
    fields: dict[str, object]
    """As in a YAML deck."""
    tags: list[str]
    anki_type: str
    anki_fields: tuple[str, str]
    cards: int


class Writer:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        syllables = [onset + rhyme for onset in _ONSETS.split() for rhyme in _RHYMES.split()]
        rare = ["".join(rng.choices(syllables, k=rng.randint(2, 3))) for _ in range(_RARE_WORDS)]
        self._words = COMMON.split() + rare
        # Zipf's law: the word of rank r comes up in proportion to 1 / r.
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))
        self._tags = ["exam", "hard", "definition", *(f"week{n}" for n in range(1, 13)), *rare[:40]]

    def decks(self, cards: int) -> Iterator[tuple[str, list[MadeUpNote]]]:
        """Decks of uneven size, about 500 cards on average, with `cards` cards in all."""
        number = 0
        while cards:
            size = min(cards, 20 + int(self._rng.expovariate(1 / 480)))
            cards -= size
            notes = []
            while size:
                notes.append(self._note(room=size))
                size -= notes[-1].cards
            number += 1
            yield f"{self._rng.choice(SUBJECTS)}/unit-{number:03}", notes

    def _phrase(self, fewest: int, most: int) -> str:
        rng = self._rng
        words = rng.choices(self._words, cum_weights=self._weights, k=rng.randint(fewest, most))
        if fewest > 2 and rng.random() < 0.1:
            words.insert(rng.randrange(1, len(words)), rng.choice(MATH))
        return " ".join(words)

    def _note(self, room: int) -> MadeUpNote:
        rng, phrase = self._rng, self._phrase
        tags = rng.sample(self._tags, rng.choice((0, 0, 1, 1, 2)))
        question, luck = f"{rng.choice(OPENINGS)} {phrase(4, 9)}?", rng.random()
        if luck < 0.06 and room > 1:
            gaps = [f"{{{{c{number}::{phrase(1, 2)}}}}}" for number in (1, 2)]
            text = f"The {phrase(3, 6)} {gaps[0]} {phrase(3, 6)} {gaps[1]}."
            return MadeUpNote({"cloze": text}, tags, "Cloze", (text, ""), 2)
        fields: dict[str, object] = {"question": question}
        anki_type, cards = "Basic", 1
        if luck < 0.80:
            back = fields["answer"] = f"The {phrase(3, 14)}."
            if luck < 0.12 and room > 1:
                fields["reverse"], anki_type, cards = "true", "Basic (and reversed card)", 2
        elif luck < 0.90:
            back = fields["typed"] = rng.choice(self._words)
        elif luck < 0.96:
            choices = rng.sample(COMMON.split(), 4)
            fields |= {"choices": choices, "answer": choices[0]}
            back = ", ".join(choices)
        else:
            back = fields["number"] = f"{rng.uniform(0, 100):.2f}"
        if rng.random() < 0.15:
            fields["explanation"] = explanation = f"Because {phrase(6, 20)}."
            back = f"{back}<br>{explanation}"
        return MadeUpNote(fields, tags, anki_type, (question, back), cards)


def as_yaml(name: str, notes: list[MadeUpNote]) -> str:
    lines = [f"title: {name.replace('/', ', ').capitalize()}", "cards:"]
    for note in notes:
        fields = note.fields | ({"tags": note.tags} if note.tags else {})
        for place, (key, value) in enumerate(fields.items()):
            if isinstance(value, list):
                value = f"[{', '.join(value)}]"
            elif key == "cloze":
                value = json.dumps(value, ensure_ascii=False)
            lines.append(f"  {' ' if place else '-'} {key}: {value}")
        lines.append("")
    return "\n".join(lines)
