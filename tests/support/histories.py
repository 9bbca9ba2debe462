"""Made-up events of one card."""

from swotup import Grade
from swotup.model.events import (
    Buried,
    DueSet,
    Event,
    MemoryImported,
    Reset,
    Review,
    ScheduleImported,
    Suspend,
    Undo,
)

START_DAY = 739_000
_START_MS = (START_DAY - 719_163) * 86_400_000


def random_log(rng, subject):
    """Mostly reviews in order, with every other kind that a replay heeds, and some odd times."""
    log, day = [], START_DAY
    for number in range(rng.randrange(25)):
        day += rng.choice((0, 0, 1, 1, 3, 9, 40)) - 30 * (rng.random() < 0.005)
        later = day + rng.randrange(30)
        review = Review(
            Grade(rng.randint(1, 4)),
            duration_ms=rng.randrange(2**32 if rng.random() < 0.005 else 90_000),
            practice=rng.random() < 0.1,
            typed=rng.choice(("", "", "é\n")),
            rules=rng.randint(1, 2),
        )
        others = (
            Suspend(rng.random() < 0.5),
            Reset(),
            MemoryImported(rng.uniform(1, 90), rng.uniform(1, 10)),
            Buried(later),
            DueSet(later, only_later=rng.random() < 0.5),
            ScheduleImported(rng.choice((None, later)), rng.randrange(90), 2100, rng.randrange(3)),
            Undo(rng.choice(log).id if log else 0),
        )
        body = review if rng.random() < 0.8 else rng.choice(others)
        at_ms = _START_MS + (day - START_DAY) * 86_400_000 + number // 2
        log.append(Event(rng.getrandbits(63), at_ms, day, subject, body))
    return log
