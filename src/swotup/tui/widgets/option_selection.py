"""Picking and ordering options, by digit, arrow or click."""

from swotup.questions.question import InputMode, Question


class OptionSelection:
    """Options are numbered from 1."""

    def __init__(self, question: Question, typed: str = "") -> None:
        self._entry = question.entry
        self._count = len(question.options)
        self.picked = [int(word) for word in typed.split() if word.isdecimal() and self._count]
        self.cursor = self.picked[0] if self.picked and self._entry is InputMode.PICK_ONE else 0

    @property
    def typed(self) -> str:
        """As the line mode would read it. What is left to infer is filled in."""
        numbers = self.picked
        left = [number for number in range(1, self._count + 1) if number not in numbers]
        if self._entry is InputMode.ORDER and len(left) == 1:
            numbers = numbers + left
        elif self._entry is InputMode.PICK_SEVERAL and self.cursor and not numbers:
            numbers = [self.cursor]
        return " ".join(map(str, numbers))

    @property
    def is_midway(self) -> bool:
        """Whether Enter places the item at the cursor, since more than one is left to order."""
        pointing = self.cursor and self.cursor not in self.picked
        return bool(
            self._entry is InputMode.ORDER and pointing and len(self.picked) < self._count - 1
        )

    def move(self, step: int) -> None:
        start = self.cursor or (0 if step > 0 else self._count + 1)
        self.cursor = (start - 1 + step) % self._count + 1
        if self._entry is InputMode.PICK_ONE:
            self.picked = [self.cursor]

    def press(self, number: int) -> None:
        if self._entry is InputMode.PICK_ONE:
            self.picked, self.cursor = [number], number
        elif number in self.picked:
            self.picked.remove(number)
        else:
            self.picked.append(number)

    def take_back(self) -> None:
        del self.picked[-1:]
        self.cursor = 0
