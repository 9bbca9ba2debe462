"""Marks the options that a student picked, or put in order."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from swotup.errors import UserError
from swotup.questions.question import InputMode, Outcome, Verdict

MAX_CHARACTERS = 10_000

YES_NO_PAIRS = ({"true", "false"}, {"yes", "no"})
_ALIASES = {"true": ("t", "yes", "y"), "false": ("f", "no", "n"), "yes": ("y",), "no": ("n",)}
_PIECE = re.compile(r"(?:(?!->)[^\s,;>→])+|>")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９，、", "0123456789,,")
_JOINING = ("and", "then", "&", ">")


def _key(text: str) -> str:
    return re.sub(r"[\s`$]", "", text).casefold().removesuffix(".").replace("−", "-")


class OptionMarker:
    def __init__(self, options: Sequence[str], answers: Sequence[str], mode: InputMode) -> None:
        self._options, self._answers, self._mode = options, list(answers), mode

    def model_input(self) -> str:
        places = self._places(self._answers)
        if self._mode is not InputMode.ORDER:
            places.sort()
        return " ".join(str(place + 1) for place in places)

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        try:
            picked = [self._options[place] for place in self._read(typed)]
        except UserError as error:
            return Verdict(Outcome.RETRY, str(error))
        if self._mode is InputMode.ORDER:
            fault, read_as = self._describe_wrong_order(picked), " → ".join(picked)
        else:
            fault, read_as = self._describe_wrong_picks(picked), "; ".join(picked)
        if not fault:
            return Verdict(Outcome.CORRECT, read_as=read_as)
        return Verdict(Outcome.WRONG, "" if self._mode is InputMode.PICK_ONE else fault, read_as)

    def unreadable(self, typed: str) -> str:
        verdict = self.mark(typed)
        return verdict.message if verdict.outcome is Outcome.RETRY else ""

    def preview(self, typed: str) -> str:
        return ""

    def _describe_wrong_picks(self, picked: list[str]) -> str:
        faults = {
            "Missed": [answer for answer in self._answers if answer not in picked],
            "Not right": [option for option in picked if option not in self._answers],
        }
        return "\n".join(f"{what}: {'; '.join(found)}" for what, found in faults.items() if found)

    def _describe_wrong_order(self, picked: list[str]) -> str:
        """Names the items that are out of place. Moving one item does not displace the others."""
        blocks = SequenceMatcher(None, picked, self._answers, autojunk=False).get_matching_blocks()
        kept = {place for start, _, size in blocks for place in range(start, start + size)}
        moved = [item for place, item in enumerate(picked) if place not in kept]
        return f"Out of place: {'; '.join(moved)}" if moved else ""

    def _read(self, typed: str) -> list[int]:
        """Returns the indexes of the options that were typed. Raises UserError."""
        count = len(self._options)
        places = None
        if len(typed) <= MAX_CHARACTERS:
            places = self._read_numbers(typed.strip()) or self._read_texts(typed.strip())
        if self._mode is InputMode.PICK_ONE:
            if not places or len(set(places)) > 1:
                raise UserError(f"Pick one option, by its number from 1 to {count}.")
        elif self._mode is InputMode.ORDER:
            if not places or sorted(places) != list(range(count)):
                raise UserError(f"Give each number from 1 to {count} once, in the right order.")
        elif not places:
            raise UserError(f"Pick options by their numbers, from 1 to {count}.")
        return list(dict.fromkeys(places))

    def _read_numbers(self, typed: str) -> list[int] | None:
        typed = typed.translate(_FULL_WIDTH)
        if not re.fullmatch(r"(?:[0-9]++(?:[\s,;>→]|->|and|-(?=[0-9]))*+)+[.)]?", typed):
            return None
        numbers = re.findall("[0-9]+", typed)
        several = self._mode is not InputMode.PICK_ONE
        if "-" in typed.replace("->", "") and self._mode is not InputMode.ORDER:
            return None
        if several and len(numbers) == 1 and len(self._options) < 10 and typed not in self._options:
            numbers = list(numbers[0])
        valid = {str(place + 1): place for place in range(len(self._options))}
        if (several or len(numbers) == 1) and all(number in valid for number in numbers):
            return [valid[number] for number in numbers]
        return None

    def _read_texts(self, typed: str) -> list[int] | None:
        """Reads options typed in words. They may hold commas and spaces, so the longest wins."""
        keys = Counter(map(_key, self._options))
        known = {_key(option): option for option in self._options if keys[_key(option)] == 1}
        if set(known) in YES_NO_PAIRS:
            known |= {alias: known[key] for key in known for alias in _ALIASES[key]}
        known |= {option: option for option in self._options}
        if whole := known.get(typed) or known.get(_key(typed)):
            return self._places([whole])
        pieces = list(_PIECE.finditer(typed))
        longest = max(len(_PIECE.findall(option)) for option in self._options) + 2
        found, at = [], 0
        while at < len(pieces):
            for end in range(min(at + longest, len(pieces)), at, -1):
                text = typed[pieces[at].start() : pieces[end - 1].end()]
                if option := known.get(text) or known.get(_key(text)):
                    found.append(option)
                    break
            else:
                if pieces[at][0] not in _JOINING:
                    return None
            at = end
        return self._places(found)

    def _places(self, texts: Sequence[str]) -> list[int]:
        """Returns the index of each option. One that is listed twice takes each index in turn."""
        places: dict[str, list[int]] = {}
        for place, option in enumerate(self._options):
            places.setdefault(option, []).append(place)
        return [places[text].pop(0) if len(places[text]) > 1 else places[text][0] for text in texts]
