"""When a club plays: one night, or a series of them in which any night can be moved or skipped."""

from collections.abc import Iterator
from datetime import MAXYEAR, UTC, date, datetime, timedelta, tzinfo
from itertools import count
from typing import Literal

from tables.players import zones
from tables.rules.values import Refused, Value

# How many weeks lie between two nights. With 0 there is only one.
Weeks = Literal[0, 1, 2]

# A night counts as the next one while it is being played.
STAYS_ON_SHOW = timedelta(hours=6)


class Schedule(Value, frozen=True):
    # On the wall clock of `zone`, so that it keeps its time of day when the clocks change.
    first: datetime | None = None
    zone: str = "UTC"
    weeks: Weeks = 0
    # By the day on which a night would have been: when it is instead, or None if it is skipped.
    changes: dict[date, datetime | None] = {}
    # iCalendar's SEQUENCE. A calendar keeps whichever entry has the higher one.
    sequence: int = 0

    @property
    def tzinfo(self) -> tzinfo:
        return zones.named(self.zone)

    @property
    def start(self) -> datetime | None:
        return self.first and self.regular(self.first.date())

    def regular(self, day: date) -> datetime | None:
        """When that day's night is unless it has been changed, if the day has one."""
        if self.first is None or day.year == MAXYEAR:
            return None
        days = (day - self.first.date()).days
        if days == 0 or (days > 0 and self.weeks and days % (7 * self.weeks) == 0):
            return datetime.combine(day, self.first.time(), self.tzinfo).astimezone(UTC)
        return None

    def regular_nights(self, after: datetime) -> Iterator[tuple[date, datetime]]:
        """Each day with its night, as if none had been changed. A series has no end."""
        if self.first is None:
            return
        for number in count() if self.weeks else [0]:
            day = self.first.date() + timedelta(weeks=number * self.weeks)
            if (at := self.regular(day)) and at > after:
                yield day, at

    def night_after(self, moment: datetime) -> datetime | None:
        nights = self.usual_night_after(moment), *self.changes.values()
        return min((at for at in nights if at and at > moment), default=None)

    def next_night(self, now: datetime) -> datetime | None:
        return self.night_after(now - STAYS_ON_SHOW)

    def usual_night_after(self, moment: datetime) -> datetime | None:
        """The first that has been neither moved nor skipped."""
        return next(
            (at for day, at in self.regular_nights(moment) if day not in self.changes), None
        )

    def followed_by(self, new: "Schedule") -> "Schedule":
        """If `new` is the same series from another of its nights, later changes are kept."""
        if not (new.first and new.weeks == self.weeks and new.zone == self.zone):
            return new
        if self.regular(begins := new.first.date()) != new.start:
            return new
        return new.but(changes={day: at for day, at in self.changes.items() if day > begins})

    def with_night(self, day: date, at: datetime | None) -> "Schedule":
        """Moves that day's night, or skips it. Moving it to its regular time puts it back."""
        if not (self.weeks and (regular := self.regular(day))):
            raise Refused("The club’s nights have changed since this page was opened.")
        others = {other: theirs for other, theirs in self.changes.items() if other != day}
        return self.but(changes=others if at == regular else others | {day: at})
