"""Writes to the log, and keeps the cached states equal to a replay of it."""

import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from itertools import batched

from msgspec.structs import replace

from swotup.model.card import Change
from swotup.model.clock import ZONE_DAYS, Clock, DayNumber, study_day
from swotup.model.events import (
    AnyPayload,
    Buried,
    DueSet,
    Event,
    NewCardsPaused,
    Renamed,
    Reset,
    Review,
    Suspend,
    Undo,
)
from swotup.model.progress import gc_paused
from swotup.model.review_records import CardLog
from swotup.model.settings import Settings
from swotup.model.state import CardState
from swotup.model.wording import card_wording
from swotup.scheduling import replay
from swotup.scheduling.bury import unburied_days
from swotup.scheduling.changes import find_change, may_tell_wording, studied
from swotup.scheduling.rules import Rules
from swotup.scheduling.sm2 import Sm2
from swotup.services.scheduler import choose_scheduler
from swotup.storage import cards, events, index, meta
from swotup.storage.bulk import large_cache
from swotup.storage.database import Transaction
lazy from swotup.scheduling.bulk_replay import replay_many

_BATCH_CARDS = 10_000
_LEAST_FOR_ARRAYS = 1000
"""For fewer cards, importing NumPy takes longer than it saves."""
_RULES_KEY = "rules"
_SLACK_MS = 60_000
_NEED_NO_HISTORY = (Suspend, Reset, Buried, DueSet, NewCardsPaused)

MISDATED_KEY = "misdated reviews replayed on"
_SEPARATED_KEY = "separated cards"


class EventLog:
    """Events come in two ways: `record` for what happens now, `merge` for those made elsewhere."""

    def __init__(self, clock: Clock, settings: Callable[[], Settings]) -> None:
        self._clock = clock
        self._settings = settings
        self.rules = Rules(Sm2(settings()), settings())
        """What replays go by: SM-2, until `load_rules` is called."""
        self.has_grown = False

    def today(self) -> DayNumber:
        """Returns the study day, which starts at the hour that the settings give."""
        return study_day(self._clock.now(), self._settings().day_starts_at_hour).toordinal()

    @gc_paused()
    def record(
        self, transaction: Transaction, entries: Sequence[tuple[str, AnyPayload]]
    ) -> list[Event]:
        """Logs each (subject, payload) as happening now, and updates the cards among them."""
        if not entries:
            return []
        recorded = self._new_events(transaction, entries)
        needs_no_history = all(isinstance(payload, _NEED_NO_HISTORY) for _, payload in entries)
        # Bulk actions skip the full replay, which takes three times as long at ten reviews a card.
        if needs_no_history:
            self._append(transaction, recorded)
            self._apply_incremental(transaction, recorded)
        else:
            self.merge(transaction, [recorded])
        return recorded

    @gc_paused()
    def merge(self, transaction: Transaction, batches: Iterable[Sequence[Event]]) -> int:
        """Adds events that the log lacks, replays their cards, and returns the number of events.

        If they may include renames, refresh the library afterwards.
        """
        subjects: set[str] = set()
        count, has_renames = 0, False
        for batch in events.append(transaction, batches):
            count += len(batch)
            subjects.update(event.subject for event in batch)
            has_renames = has_renames or any(isinstance(event.body, Renamed) for event in batch)
        self.has_grown = self.has_grown or bool(count)
        if has_renames:
            self._update_aliases(transaction)
        self.replay(transaction, events.resolve(transaction, subjects))
        return count

    def record_renames(
        self,
        transaction: Transaction,
        renames: Sequence[tuple[str, Renamed]],
        contested: Mapping[str, str],
    ) -> None:
        """Logs each (old key, rename), and replays the cards that were studied under the new keys.

        `contested` maps the spare key of each card that has returned to the key that it wants.
        """
        self._append(transaction, self._new_events(transaction, renames))
        new_ids = events.resolve(transaction, (rename.key for _, rename in renames))
        logged = events.latest_ms(transaction, new_ids)
        self._update_aliases(transaction, contested)
        self.replay(transaction, events.resolve(transaction, logged))

    def _update_aliases(self, transaction: Transaction, contested: Mapping[str, str] = {}) -> None:
        """Works out which card each key means, from the logged renames and the cards present."""
        before, renames = events.load_aliases(transaction), events.of_kind(transaction, "renamed")
        linked = {e.body.key for e in renames if isinstance(e.body, Renamed)}
        linked.update(event.subject for event in renames)
        ids = {before[key][0] if key in before else key for key in linked}
        keys = index.present_keys(transaction, ids)
        in_force = replay.renames_in_force(renames, {*keys.values(), *contested.values()})
        after = replay.aliases(in_force)
        events.save_aliases(transaction, after)
        meta.put(transaction, _SEPARATED_KEY, "yes" if len(in_force) < len(renames) else "")

        def id_of(key: str) -> str:
            return after[key][0] if key in after else key

        # The row of a card that has been split in two, or joined to another, is made anew.
        stale = {old for key, (old, _) in before.items() if id_of(key) != old}
        stale.update(card_id for card_id, key in keys.items() if id_of(key) != card_id)
        held = set(map(id_of, keys.values()))
        returned = [
            spare for spare, key in contested.items() if key in linked and id_of(key) not in held
        ]
        index.drop_merged(transaction)
        index.drop_cards(transaction, stale.union(map(id_of, returned)))

    def has_separated_cards(self, transaction: Transaction) -> bool:
        """Says whether some rename is out of force, until one of its two cards leaves."""
        return bool(meta.get(transaction, _SEPARATED_KEY))

    @gc_paused()
    def replay(
        self, transaction: Transaction, card_ids: Iterable[str], *, with_changes: bool = True
    ) -> None:
        """Recomputes the cached states of those of the cards that have events."""
        ids = list(card_ids)
        if len(ids) > _BATCH_CARDS:
            # In the order of the rows, each batch touches few pages.
            places = {id_: place for place, id_ in enumerate(cards.all_ids(transaction))}
            ids.sort(key=lambda id_: places.get(id_, 0))
        with large_cache(transaction) if len(ids) >= _LEAST_FOR_ARRAYS else nullcontext():
            for batch in batched(ids, _BATCH_CARDS, strict=False):
                logs = events.card_logs(transaction, batch)
                self._replay_logs(transaction, logs, with_changes=with_changes)

    def replay_all(self, transaction: Transaction) -> None:
        """Recomputes the cached state of every card, and notes by which rules."""
        cards.set_starting_ease(transaction, self.rules.new_state.ease_thousandths)
        # Other rules change no wording, but no rules at all mean that no cache is to be trusted.
        is_doubted = not meta.get(transaction, _RULES_KEY)
        self.replay(transaction, cards.all_ids(transaction), with_changes=is_doubted)
        meta.put(transaction, _RULES_KEY, self.rules.signature)

    @gc_paused()
    def rebuild(self, transaction: Transaction, card_ids: Iterable[str]) -> None:
        """Recomputes the aliases, and the states of these cards even if they have no events."""
        self._update_aliases(transaction)
        for batch in batched(card_ids, _BATCH_CARDS, strict=False):
            found = events.card_logs(transaction, batch)
            self._replay_logs(transaction, {id_: found.get(id_, CardLog([], [])) for id_ in batch})

    def bury_siblings(self, transaction: Transaction, card_ids: Collection[str]) -> None:
        """Recomputes the days on which these cards and their siblings may be shown."""
        if not card_ids:
            return
        rows = [
            (card_id, *window)
            for states in cards.sibling_states(transaction, card_ids)
            for card_id, window in zip(states, unburied_days(list(states.values())), strict=True)
        ]
        cards.save_windows(transaction, rows)
        cards.open_changed(transaction, [card_id for card_id, *_ in rows])

    def load_rules(self, transaction: Transaction) -> None:
        """Sets `rules` from the present settings and the latest fitted weights."""
        settings = self._settings()
        self.rules = Rules(choose_scheduler(transaction, settings), settings)

    def is_current(self, transaction: Transaction) -> bool:
        """Says whether the cached states were computed by `rules`."""
        return meta.get(transaction, _RULES_KEY) == self.rules.signature

    def forget_rules(self, transaction: Transaction) -> None:
        """Marks the cached states as stale, so that the next start replays every card."""
        meta.put(transaction, _RULES_KEY, "")

    def _new_events(
        self, transaction: Transaction, entries: Sequence[tuple[str, AnyPayload]]
    ) -> list[Event]:
        """Makes events that are later than all others of their subject, whatever the clock says."""
        now_ms, today = int(self._clock.now().timestamp() * 1000), self.today()
        ids = events.card_ids(transaction, {subject for subject, _ in entries})
        latest_ms = events.latest_ms(transaction, ids.values())
        keys = index.present_keys(transaction, ids.values())
        made = []
        for subject, payload in entries:
            card_id = ids[subject]
            at_ms = latest_ms[card_id] = max(now_ms, latest_ms.get(card_id, 0) + 1)
            # Under its present key, so that the event stays with it if two cards are separated.
            key = subject if isinstance(payload, Renamed | Undo) else keys.get(card_id, subject)
            body = payload
            if isinstance(body, Review) and at_ms > now_ms + _SLACK_MS:
                body = replace(body, clock_ms=now_ms)
            made.append(Event(secrets.randbits(63), at_ms, today, key, body))
        return made

    def _append(self, transaction: Transaction, new: Sequence[Event]) -> None:
        for added in events.append(transaction, [new]):
            self.has_grown = self.has_grown or bool(added)

    def _replay_logs(
        self, transaction: Transaction, logs: Mapping[str, CardLog], *, with_changes: bool = True
    ) -> None:
        """Saves each card's state, and whether its text differs from what its log says it was."""
        today = self.today()
        states = replay_many(logs, self.rules, today) if len(logs) >= _LEAST_FOR_ARRAYS else {}
        rest = {id_: log.events() for id_, log in logs.items() if id_ not in states}
        for id_, its in rest.items():
            states[id_] = replay.replay(id_, its, self.rules, today=today)
        if any(event.day > today + ZONE_DAYS for its in rest.values() for event in its):
            # These states depend on the date, so `follow_clock` must see to them again.
            replayed_on = int(meta.get(transaction, MISDATED_KEY) or today - 1)
            meta.put(transaction, MISDATED_KEY, str(min(replayed_on, today)))
        if with_changes:
            known = {
                id_: found
                for id_, log in logs.items()
                if states[id_][0].due_day is not None
                and may_tell_wording(log)
                and (found := studied(rest.get(id_) or log.events())).wording
            }
            changes: dict[str, Change | None] = dict.fromkeys(logs)
            for id_, (note, ordinal) in cards.load_notes(transaction, known).items():
                changes[id_] = find_change(known[id_], card_wording(note, ordinal))
            cards.save_changes(transaction, changes)
        self._save_states(transaction, states)

    def _apply_incremental(self, transaction: Transaction, latest: Sequence[Event]) -> None:
        """Applies events to the cached states. They must follow all others, and undo none."""
        for batch in batched(latest, _BATCH_CARDS, strict=False):
            ids = events.card_ids(transaction, (event.subject for event in batch))
            states = cards.load_states(transaction, ids.values())
            for event in batch:
                if start := states.get(card_id := ids[event.subject]):
                    states[card_id] = replay.replay(card_id, [event], self.rules, start)
            new = (card_id for card_id, (state, _) in states.items() if state.due_day is None)
            cards.save_changes(transaction, dict.fromkeys(new))
            self._save_states(transaction, states)

    def _save_states(
        self, transaction: Transaction, states: Mapping[str, tuple[CardState, bytes]]
    ) -> None:
        if meta.get(transaction, _RULES_KEY) not in (self.rules.signature, ""):
            # Another process has loaded other settings, so the states will be a mixture.
            self.forget_rules(transaction)
        rows = [
            (card_id, state, history, unburied_days([state])[0])
            for card_id, (state, history) in states.items()
        ]
        cards.save_states(transaction, rows)
        cards.open_changed(transaction, states)
        self.bury_siblings(transaction, cards.with_siblings(transaction, states))
