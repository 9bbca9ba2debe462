"""What an import or an export did."""

from msgspec import Struct

from swotup.model.wording import count


class Report(Struct):
    verb: str
    decks: dict[str, int] = {}
    """How many cards, by the deck's name."""
    notes: int = 0
    reviews: int = 0
    media: int = 0
    already: int = 0
    """Notes that an earlier import brought."""
    differing: int = 0
    """Those of them that now read otherwise here than in the file."""
    left_out: list[str] = []
    remarks: list[str] = []

    @property
    def cards(self) -> int:
        return sum(self.decks.values())

    def summary(self) -> list[str]:
        """A sentence a line."""
        cards = count(self.cards, "card")
        if self.notes != self.cards:
            cards += f" from {count(self.notes, 'note')}"
        counts = ((self.reviews, "review"), (self.media, "media file"))
        parts = [cards] * bool(self.cards) + [count(*pair) for pair in counts if pair[0]]
        listed = " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
        lines = [f"{self.verb} {listed}." if parts else "Nothing new: 0 cards imported."]
        if self.already:
            lines.append(f"Already here: {count(self.already, 'note')}.")
        if self.differing:
            lines.append(
                f"Changed or deleted since, here or in the file: {self.differing:,} of those. "
                "Your version stays."
            )
        return lines
