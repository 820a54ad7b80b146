"""The club forms that need validation beyond reading a name."""

from collections.abc import Iterable
from datetime import MAXYEAR, MINYEAR, timedelta
from typing import Any, get_args
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from msgspec import structs

from clubs.models import Club
from clubs.schedule import Schedule
from clubs.season.people import SeasonPerson
from tables.friends.rules.state import ANTES, TARGETS, Length
from tables.friends.screens.settings import EQUAL_TURNS, tie_names
from tables.players import zones
from tables.rules.bots import Pace
from tables.rules.hand import Variant
from tables.rules.parsing import read_number, same_name
from tables.rules.seating.state import AWAY_MINUTES, Who
from tables.rules.values import Refused, SeatId

_MOST_OFFSET = 24 * 60 - 1


class Form(forms.Form):
    def values(self) -> dict[str, Any]:
        """Return the cleaned data, or raise Refused with the first error."""
        if not self.is_valid():
            name, (error, *_) = next(iter(self.errors.items()))
            raise Refused(f"{self[name].label}: {error}")
        return dict(self.cleaned_data)


class SettingsForm(Form):
    """Saves only the fields that the user edited, because the page may be stale.

    The page posts the values that it was rendered with in the field `shown`, for comparison.
    """

    key: str

    @property
    def shown(self) -> str:
        """The URL-encoded values for the `shown` field: initial if unbound, or else submitted."""
        return urlencode({field.name: _as_sent(field.value()) for field in self})

    def changes(self) -> dict[str, Any]:
        """The cleaned values that differ from those in `shown`. Raises Refused."""
        shown, sent = QueryDict(self.data.get("shown")), QueryDict(self.shown)
        return {name: it for name, it in self.values().items() if sent[name] != shown.get(name)}


def _as_sent(value: object) -> str:
    return "" if value is None else str(value)


class NameForm(SettingsForm):
    key = "name"

    club = forms.CharField(label="Club name", required=False, strip=False)
    crest = forms.CharField(label="Crest", required=False)

    @classmethod
    def of(cls, club: Club) -> "NameForm":
        return cls(initial={"club": club.name, "crest": club.crest})


def _radio_field(label: str, choices: dict[Any, str]) -> forms.TypedChoiceField:
    values = {str(value): value for value in choices}
    return forms.TypedChoiceField(
        label=label,
        choices=[(str(value), words) for value, words in choices.items()],
        coerce=values.__getitem__,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], "choose one of those shown."),
    )


class RulesForm(SettingsForm):
    """The field names match those of Options."""

    key = "rules"

    race = _radio_field("Game", {False: "Pot game", True: "Race"})
    ante = forms.CharField(required=False)
    target = forms.CharField(required=False)
    tie = _radio_field("On a tie", tie_names())
    length = _radio_field("Rounds", {rounds: str(rounds or "Open") for rounds in get_args(Length)})
    double_24 = forms.BooleanField(label="A 24 pays double", required=False)
    equal_turns = forms.BooleanField(label="Equal turns", help_text=EQUAL_TURNS, required=False)
    variant = _radio_field("Qualifiers", {variant: str(variant) for variant in Variant})
    tops_or_bottoms = forms.BooleanField(label="Tops or bottoms", required=False)
    bots = _radio_field("Bots’ pace", {pace: pace.capitalize() for pace in get_args(Pace)})
    away_minutes = _radio_field(
        "Away clock", {minutes: f"{minutes} min" for minutes in AWAY_MINUTES}
    )

    @classmethod
    def of(cls, club: Club) -> "RulesForm":
        return cls(initial=structs.asdict(club.options) | {"away_minutes": club.away_minutes})

    def read(self) -> tuple[dict[str, Any], int | None]:
        """Return the changed options, and the away clock's minutes if they changed.

        The page hides the ante for a race and the target for a pot game, so that one is ignored.
        """
        changed = self.changes()
        ante, target = changed.pop("ante", None), changed.pop("target", None)
        if self.cleaned_data["race"] and target is not None:
            changed["target"] = read_number(target, TARGETS, "The target")
        if not self.cleaned_data["race"] and ante is not None:
            changed["ante"] = read_number(ante, ANTES, "The ante")
        away_minutes = changed.pop("away_minutes", None)
        return changed, away_minutes


class NightForm(Form):
    when = forms.DateTimeField(
        label="The night",
        error_messages=dict.fromkeys(["required", "invalid"], "choose a day and a time."),
    )
    weeks = _radio_field("Repeat", {0: "Once", 1: "Every week", 2: "Every other week"})
    weeks.required = False
    # The page fills these in: the founder's zone, and how many minutes it is behind UTC that day.
    zone = forms.CharField(label="Your time zone", required=False)
    offset = forms.IntegerField(
        label="Your time zone", required=False, min_value=-_MOST_OFFSET, max_value=_MOST_OFFSET
    )

    def read(self) -> Schedule:
        chosen = self.values()
        first = chosen["when"].replace(tzinfo=None, second=0, microsecond=0)
        if not MINYEAR < first.year < MAXYEAR:
            raise Refused("That is not a day that we have.")
        offset = None if chosen["offset"] is None else -timedelta(minutes=chosen["offset"])
        return Schedule(first, zones.name_for(first, chosen["zone"], offset), chosen["weeks"] or 0)


class MatchingForm(Form):
    """Matches each name in a one-phone game to a member, preselecting one with a similar name."""

    def __init__(
        self, players: Iterable[Who], members: list[SeasonPerson], data: Any = None
    ) -> None:
        super().__init__(data)
        choices = [("", "A guest"), *((str(face.id), face.who.label) for face in members)]
        self.players = [who for who in players if not who.bot]
        for who in self.players:
            alike = (face.id for face in members if same_name(face.who.label, who.label))
            self.fields[f"seat_{who.seat}"] = forms.TypedChoiceField(
                label=who.label,
                choices=choices,
                coerce=int,
                required=False,
                initial=next(alike, None),
                error_messages={"invalid_choice": "that is not a member."},
            )

    def rows(self) -> list[tuple[Who, forms.BoundField]]:
        return list(zip(self.players, self, strict=True))

    def read(self) -> dict[SeatId, int]:
        chosen = zip(self.players, self.values().values(), strict=True)
        return {who.seat: member for who, member in chosen if member}
