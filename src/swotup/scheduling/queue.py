"""The order of an ordinary day's cards."""

from collections.abc import Sequence


def mix(reviews: Sequence[str], new: Sequence[str]) -> list[str]:
    """Spreads the new cards evenly among the reviews, keeping the order of each."""
    places = [(index / len(reviews), card_id) for index, card_id in enumerate(reviews)]
    places += [((index + 1) / (len(new) + 1), card_id) for index, card_id in enumerate(new)]
    return [card_id for _, card_id in sorted(places, key=lambda place: place[0])]
