"""Writes to the log, and keeps the cached states equal to a replay of it."""

import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from swotup.model.clock import Clock, study_day
from swotup.model.events import AnyPayload, Event, Renamed, Reset, Suspend
from swotup.model.progress import batches
from swotup.model.settings import Settings
from swotup.model.state import CardState
from swotup.scheduling import replay
from swotup.scheduling.bury import windows
from swotup.scheduling.rules import Rules
from swotup.services.bulk_work import gc_paused
from swotup.services.scheduler import choose
from swotup.storage import cards, events, index, meta
from swotup.storage.database import Transaction


class EventLog:
    rules: Rules
    """Set by `is_current`, which comes before all else."""

    def __init__(self, clock: Clock, settings: Callable[[], Settings]) -> None:
        self._clock = clock
        self._settings = settings
        self.has_grown = False

    def today(self) -> int:
        return study_day(self._clock.now(), self._settings().day_starts_at_hour).toordinal()

    @gc_paused()
    def record(
        self, transaction: Transaction, entries: Sequence[tuple[str, AnyPayload]]
    ) -> list[Event]:
        """Logs what happens now to each subject, and updates the cards among them."""
        recorded = self.new_events(transaction, entries)
        subjects = [subject for subject, _ in entries]
        is_simple = all(isinstance(body, Suspend | Reset) for _, body in entries)
        if is_simple and events.resolve(transaction, subjects) == set(subjects):
            self.append(transaction, recorded)
            for batch in batches(recorded):
                self._carry_on(transaction, batch)
        else:
            self.add(transaction, recorded)
        return recorded

    def new_events(
        self, transaction: Transaction, entries: Sequence[tuple[str, AnyPayload]]
    ) -> list[Event]:
        now_ms, today = int(self._clock.now().timestamp() * 1000), self.today()
        latest_ms = events.latest_ms(transaction, {subject for subject, _ in entries})
        stamped = []
        for subject, body in entries:
            at_ms = latest_ms[subject] = max(now_ms, latest_ms.get(subject, 0) + 1)
            stamped.append(Event(secrets.randbits(63), at_ms, today, subject, body))
        return stamped

    def add(self, transaction: Transaction, new: Sequence[Event]) -> None:
        """Adds events that the log does not hold. After a rename, refresh the library."""
        self.merge(transaction, [new])

    def merge(self, transaction: Transaction, lots: Iterable[Sequence[Event]]) -> int:
        """Like `add`, but each card is replayed once, at the end. Returns the number of events."""
        subjects: set[str] = set()
        count, has_renames = 0, False
        for new in lots:
            self.append(transaction, new)
            count += len(new)
            subjects.update(event.subject for event in new)
            has_renames = has_renames or any(isinstance(event.body, Renamed) for event in new)
        if has_renames:
            self.update_aliases(transaction)
        self.replay(transaction, events.resolve(transaction, subjects))
        return count

    def append(self, transaction: Transaction, new: Sequence[Event]) -> None:
        """For events that change no card's state."""
        events.append(transaction, new)
        self.has_grown = self.has_grown or bool(new)

    def update_aliases(self, transaction: Transaction) -> None:
        events.save_aliases(transaction, replay.aliases(events.of_kind(transaction, "renamed")))
        index.drop_merged(transaction)

    @gc_paused()
    def replay(self, transaction: Transaction, card_ids: Collection[str]) -> None:
        """Brings up to date those of the cards that have events."""
        for batch in batches(list(card_ids)):
            found = events.for_subjects(transaction, batch)
            states = {id_: replay.replay(id_, log, self.rules) for id_, log in found.items()}
            self._save(transaction, states)

    def _carry_on(self, transaction: Transaction, latest: Sequence[Event]) -> None:
        """Replays from the cached states, for events that follow all others and undo none."""
        states = cards.load_states(transaction, [event.subject for event in latest])
        for event in latest:
            if start := states.get(event.subject):
                states[event.subject] = replay.replay(event.subject, [event], self.rules, start)
        self._save(transaction, states)

    def _save(
        self, transaction: Transaction, states: Mapping[str, tuple[CardState, bytes]]
    ) -> None:
        if meta.get(transaction, "rules") not in (self.rules.signature, ""):
            # Another process has taken up other settings, so the states will be a mixture.
            self.forget_rules(transaction)
        alone = [(id_, *cached, windows(cached[:1])[0]) for id_, cached in states.items()]
        cards.save_states(transaction, alone)
        self.bury_siblings(transaction, cards.with_siblings(transaction, states))

    def bury_siblings(self, transaction: Transaction, card_ids: Collection[str]) -> None:
        if not card_ids:
            return
        rows = [
            (card_id, *window)
            for family in cards.families(transaction, card_ids)
            for card_id, window in zip(family, windows(list(family.values())), strict=True)
        ]
        cards.save_windows(transaction, rows)

    def is_current(self, transaction: Transaction) -> bool:
        """Takes up today's rules, and says whether the cached states were made by them."""
        self.rules = Rules(choose(transaction, self._settings()), self._settings())
        return meta.get(transaction, "rules") == self.rules.signature

    def forget_rules(self, transaction: Transaction) -> None:
        """Has the next start replay every card."""
        meta.put(transaction, "rules", "")

    def replay_all(self, transaction: Transaction) -> None:
        cards.set_starting_ease(transaction, self.rules.new_state.ease_thousandths)
        self.replay(transaction, cards.all_ids(transaction))
        meta.put(transaction, "rules", self.rules.signature)
