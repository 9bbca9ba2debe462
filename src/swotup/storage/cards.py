"""Reading cards, and saving their states."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import astuple
from sqlalchemy import Row, bindparam, select, update

from swotup.model.card import Card
from swotup.model.notes import AnyNote, decode_note
from swotup.model.state import CardState
from swotup.storage.bulk import in_list, rows_for, update_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import cards, decks

_STATE_NAMES = CardState.__struct_fields__
_STATE = [cards.c[name] for name in _STATE_NAMES]
SELECT = select(
    cards.c.id, decks.c.name, cards.c.line, cards.c.position, cards.c.ordinal, cards.c.note, *_STATE
).join_from(cards, decks, cards.c.deck == decks.c.number)
_BY_ID = SELECT.where(cards.c.id == bindparam("id"))
_WITH_SIBLINGS = select(cards.c.id).where(in_list(cards.c.id), cards.c.siblings > 1)
_places = select(cards.c.deck, cards.c.position).where(in_list(cards.c.id)).distinct().subquery()
_SIBLING_STATES = (
    select(cards.c.deck, cards.c.position, cards.c.id, *_STATE)
    .join(_places, (cards.c.deck == _places.c.deck) & (cards.c.position == _places.c.position))
    .order_by(_places.c.deck, _places.c.position, cards.c.ordinal)
)


def to_card(row: Row[*tuple[Any, ...]]) -> Card:
    """Makes a card from a row of `SELECT`."""
    card_id, deck, line, position, ordinal, note, *state = row
    return Card(card_id, deck, line, position, ordinal, decode_note(note), CardState(*state))


def get(transaction: Transaction, card_id: str) -> Card | None:
    row = transaction.execute(_BY_ID, {"id": card_id}).first()
    return to_card(row) if row else None


def get_many(transaction: Transaction, ids: Sequence[str]) -> list[Card]:
    """Returns the cards with these ids, in this order, without those that are in no deck."""
    query = SELECT.where(in_list(cards.c.id, ids))
    rows = {row.id: row for row in transaction.execute(query).all()}
    return [to_card(rows[card_id]) for card_id in ids if card_id in rows]


def in_decks(transaction: Transaction, deck_numbers: Iterable[int]) -> list[Card]:
    """Returns the cards of these decks, by deck name and then in file order."""
    query = SELECT.where(in_list(cards.c.deck, deck_numbers))
    rows = transaction.execute(query.order_by(decks.c.name, cards.c.position, cards.c.ordinal))
    return [to_card(row) for row in rows.all()]


def notes_of_kind(transaction: Transaction, deck_name: str, *kinds: str) -> list[AnyNote]:
    query = SELECT.with_only_columns(cards.c.note)
    query = query.where(decks.c.name == deck_name, cards.c.kind.in_(kinds))
    return [decode_note(note) for note in transaction.scalars(query)]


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
