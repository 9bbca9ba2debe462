from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo


class FixedClock:
    """Stands still until it is moved. It starts at noon on Monday 4 January 2027."""

    def __init__(self, start="2027-01-04 12:00", zone="Europe/Berlin"):
        self.zone = ZoneInfo(zone)
        self.seconds = 0.0
        self.set(start)

    def now(self):
        return self.moment.astimezone(self.zone)

    def monotonic(self):
        return self.seconds

    def set(self, wall_time):
        self.moment = datetime.fromisoformat(wall_time).replace(tzinfo=self.zone).astimezone(UTC)

    def advance(self, **span):
        self.moment += timedelta(**span)
        self.seconds += timedelta(**span).total_seconds()
