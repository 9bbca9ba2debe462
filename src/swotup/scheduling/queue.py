"""The order of an ordinary day's cards."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from swotup.model.clock import DayNumber


def most_overdue_first(reviews: Iterable[tuple[str, int, int]], today: DayNumber) -> list[str]:
    """Returns the ids of (id, due_day, interval_days), latest for its interval first."""

    def urgency(review: tuple[str, int, int]) -> tuple[float, int]:
        card_id, due_day, interval_days = review
        # A missed card has no interval. Ties are scrambled, so deck order gives no cue.
        late = (today - due_day) / interval_days if interval_days else float("inf")
        return -late, crc32(card_id.encode(), today)

    return [card_id for card_id, _, _ in sorted(reviews, key=urgency)]


def mix(reviews: Sequence[str], new: Sequence[str]) -> list[str]:
    """Spreads the new cards evenly among the reviews, keeping the order of each."""
    places = [(index / len(reviews), card_id) for index, card_id in enumerate(reviews)]
    places += [((index + 1) / (len(new) + 1), card_id) for index, card_id in enumerate(new)]
    return [card_id for _, card_id in sorted(places, key=lambda place: place[0])]
