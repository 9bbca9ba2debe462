"""Something wrong in a user's file."""

from msgspec import Struct


class Problem(Struct, frozen=True):
    line: int
    message: str
    warning: bool = False
    """The card is still used."""

    def describe(self, file: object) -> str:
        return f"{file}:{self.line}: {'warning: ' if self.warning else ''}{self.message}"
