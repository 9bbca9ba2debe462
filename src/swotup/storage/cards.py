"""Reading cards, and saving their states."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import msgspec
from msgspec.structs import astuple
from sqlalchemy import Row, bindparam, select, update

from swotup.model.card import Card, Change, Deck
from swotup.model.notes import AnyNote, decode_note
from swotup.model.state import CardState
from swotup.storage import lessons, shared_notes
from swotup.storage.bulk import in_list, rows_for, to_json, update_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import cards, decks

_STATE_NAMES = CardState.__struct_fields__
_STATE = [cards.c[name] for name in _STATE_NAMES]
SELECT = select(
    cards.c.id,
    decks.c.name,
    cards.c.line,
    cards.c.position,
    cards.c.ordinal,
    cards.c.note,
    cards.c.change,
    lessons.ABOVE_CARD,
    *_STATE,
).join_from(cards, decks, cards.c.deck == decks.c.number)
_BY_ID = SELECT.where(cards.c.id == bindparam("id"))
_WITH_SIBLINGS = select(cards.c.id).where(in_list(cards.c.id), cards.c.siblings > 1)
_places = select(cards.c.deck, cards.c.position).where(in_list(cards.c.id)).distinct().subquery()
_SIBLING_STATES = (
    select(cards.c.deck, cards.c.position, cards.c.id, *_STATE)
    .join(_places, (cards.c.deck == _places.c.deck) & (cards.c.position == _places.c.position))
    .order_by(_places.c.deck, _places.c.position, cards.c.ordinal)
)
_CHANGED = cards.c.change.is_not(None)
_ALL_MARKED = select(cards.c.id).where(_CHANGED)
_MARKED = _ALL_MARKED.where(in_list(cards.c.id))
_MOST_LOOKED_UP = 500
"""For more cards, it is quicker to go through the few that are marked."""
_OPEN_CHANGED = (
    update(cards)
    .where(in_list(cards.c.id), _CHANGED, ~cards.c.suspended)
    .values(opens_day=cards.c.buried_until)
)
_NOTES = select(cards.c.id, cards.c.ordinal, cards.c.note).where(in_list(cards.c.id))
_decode_change = msgspec.json.Decoder(Change).decode


def _decode_notes(transaction: Transaction, stored: Sequence[str]) -> list[AnyNote]:
    """Decodes values of `cards.note`. The cards of a shared note get one object."""
    encoded = shared_notes.load(transaction, stored)
    shared = {reference: decode_note(note) for reference, note in encoded.items()}
    return [shared.get(value) or decode_note(value) for value in stored]


def _to_cards(transaction: Transaction, rows: Sequence[Row[*tuple[Any, ...]]]) -> list[Card]:
    """Makes cards from rows of `SELECT`."""
    found = []
    notes = _decode_notes(transaction, [row.note for row in rows])
    above = lessons.by_number(transaction, {row.lesson for row in rows if row.lesson})
    for row, note in zip(rows, notes, strict=True):
        card_id, deck, line, position, ordinal, _, stored_change, lesson, *fields = row
        change = _decode_change(stored_change) if stored_change else None
        state = CardState(*fields)
        found.append(
            Card(card_id, deck, line, position, ordinal, note, state, change, above.get(lesson))
        )
    return found


def get(transaction: Transaction, card_id: str) -> Card | None:
    found = _to_cards(transaction, transaction.execute(_BY_ID, {"id": card_id}).all())
    return found[0] if found else None


def get_many(transaction: Transaction, ids: Sequence[str]) -> list[Card]:
    """Returns the cards with these ids, in this order, without those that are in no deck."""
    query = SELECT.where(in_list(cards.c.id, ids))
    rows = {row.id: row for row in transaction.execute(query).all()}
    return _to_cards(transaction, [rows[card_id] for card_id in ids if card_id in rows])


def in_decks(transaction: Transaction, deck_numbers: Iterable[int]) -> list[Card]:
    """Returns the cards of these decks, by deck name and then in file order."""
    query = SELECT.where(in_list(cards.c.deck, deck_numbers))
    rows = transaction.execute(query.order_by(decks.c.name, cards.c.position, cards.c.ordinal))
    return _to_cards(transaction, rows.all())


def notes_around(transaction: Transaction, card: Card, reach: int, *kinds: str) -> list[AnyNote]:
    """Returns the notes of these kinds within `reach` places of the card's, its own included."""
    is_near = cards.c.position.between(card.position - reach, card.position + reach)
    query = SELECT.with_only_columns(cards.c.note).distinct()
    query = query.where(decks.c.name == card.deck, is_near, cards.c.kind.in_(kinds))
    return _decode_notes(transaction, transaction.scalars(query).all())


def load_notes(transaction: Transaction, ids: Iterable[str]) -> dict[str, tuple[AnyNote, int]]:
    """Returns each card's note and ordinal by id, even if it has left its deck."""
    rows = rows_for(transaction, _NOTES, ids)
    notes = _decode_notes(transaction, [row.note for row in rows])
    return {row.id: (note, row.ordinal) for row, note in zip(rows, notes, strict=True)}


def changed_ids(transaction: Transaction, chosen: Iterable[Deck]) -> list[str]:
    """Returns the ids of the cards in these decks that are marked as changed, and not suspended."""
    in_chosen = in_list(cards.c.deck, (deck.number for deck in chosen))
    query = select(cards.c.id).where(_CHANGED, in_chosen, ~cards.c.suspended)
    return list(transaction.scalars(query))


def _marked(transaction: Transaction, ids: Collection[str]) -> set[str]:
    """Returns those of the cards that are marked as changed."""
    if len(ids) > _MOST_LOOKED_UP:
        return set(transaction.scalars(_ALL_MARKED)).intersection(ids)
    return {card_id for (card_id,) in rows_for(transaction, _MARKED, ids)}


def save_changes(transaction: Transaction, changes: Mapping[str, Change | None]) -> None:
    """Marks each card as changed, or takes its mark off."""
    marked = _marked(transaction, changes)
    rows = [
        (card_id, to_json(change) if change else None)
        for card_id, change in changes.items()
        if change or card_id in marked
    ]
    update_rows(transaction, cards, ("id", "change"), rows)


def open_changed(transaction: Transaction, ids: Collection[str]) -> None:
    """Makes those of the cards that are marked as changed due, unless the student buried them."""
    if marked := _marked(transaction, ids):
        transaction.execute(_OPEN_CHANGED, {"listed": to_json(list(marked))})


def all_ids(transaction: Transaction) -> list[str]:
    """Returns every card's id in the order of the rows, which is the quickest to update them in."""
    return list(transaction.scalars(select(cards.c.id).order_by(cards.c.number)))


def load_states(transaction: Transaction, ids: Iterable[str]) -> dict[str, tuple[CardState, bytes]]:
    """Returns each card's cached state and packed history, by id."""
    query = select(cards.c.id, cards.c.history, *_STATE).where(in_list(cards.c.id, ids))
    rows = transaction.execute(query).all()
    return {card_id: (CardState(*state), history) for card_id, history, *state in rows}


def save_states(
    transaction: Transaction, states: Iterable[tuple[str, CardState, bytes, tuple[int, int]]]
) -> None:
    """Saves each card's (id, state, packed history, window)."""
    rows = [
        (card_id, state.due_day is not None, history, *window, *astuple(state))
        for card_id, state, history, window in states
    ]
    names = ("id", "seen", "history", "opens_day", "closes_day", *_STATE_NAMES)
    update_rows(transaction, cards, names, rows)


def with_siblings(transaction: Transaction, ids: Iterable[str]) -> Sequence[str]:
    """Returns those of the ids whose note has more than one card."""
    return [card_id for (card_id,) in rows_for(transaction, _WITH_SIBLINGS, ids)]


def sibling_states(transaction: Transaction, ids: Iterable[str]) -> list[dict[str, CardState]]:
    """Returns the states of these cards and their siblings: for each note, a dict by id."""
    rows = rows_for(transaction, _SIBLING_STATES, ids)
    return [
        {card_id: CardState(*state) for _deck, _position, card_id, *state in siblings}
        for _, siblings in groupby(rows, key=lambda row: (row.deck, row.position))
    ]


def save_windows(transaction: Transaction, rows: Sequence[tuple[str, int, int]]) -> None:
    """Saves the days on which each card may be shown, from its (id, opens_day, closes_day)."""
    update_rows(transaction, cards, ("id", "opens_day", "closes_day"), rows)


def set_starting_ease(transaction: Transaction, thousandths: int) -> None:
    """Sets the ease of every card that is new."""
    transaction.execute(update(cards).where(~cards.c.seen).values(ease_thousandths=thousandths))
