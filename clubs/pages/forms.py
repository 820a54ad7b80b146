"""The club forms that need validation beyond reading a name."""

from collections.abc import Callable, Iterable
from datetime import MAXYEAR, MINYEAR, timedelta
from typing import Any, get_args
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy
from msgspec import structs

from clubs.models import Club
from clubs.schedule import Schedule
from clubs.season.people import SeasonPerson
from tables.friends.rules.state import ANTES, TARGETS, Length
from tables.friends.screens.settings import EQUAL_TURNS, in_minutes, pace_names, tie_names
from tables.language import formats, naming
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.players import zones
from tables.rules.hand import Variant
from tables.rules.parsing import read_number, same_name
from tables.rules.seating.state import AWAY_MINUTES, Who
from tables.rules.values import Refused, SeatId, Translatable

_MOST_OFFSET = 24 * 60 - 1


class Form(forms.Form):
    def values(self) -> dict[str, Any]:
        """Return the cleaned data, or raise Refused with the first error."""
        if not self.is_valid():
            name, (error, *_others) = next(iter(self.errors.items()))
            raise Refused("{field}: {error}", field=self[name].label, error=error)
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

    club = forms.CharField(label=gettext_lazy("Club name"), required=False, strip=False)
    # Translators: A club's emblem.
    crest = forms.CharField(label=gettext_lazy("Crest"), required=False)

    @classmethod
    def of(cls, club: Club) -> "NameForm":
        return cls(initial={"club": club.name, "crest": club.crest})


def _radio_field(label: Any, choices: Callable[[], dict[Any, str]]) -> forms.TypedChoiceField:
    """`choices` is called for each form, since its words are in the reader's language."""
    return forms.TypedChoiceField(
        label=label,
        choices=lambda: [(str(value), words) for value, words in choices().items()],
        coerce=lambda sent: {str(value): value for value in choices()}[sent],
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("choose one of those shown.")
        ),
    )


class RulesForm(SettingsForm):
    """The field names match those of Options."""

    key = "rules"

    race = _radio_field(gettext_lazy("Game"), lambda: {False: _("Pot game"), True: _("Race")})
    ante = forms.CharField(required=False)
    target = forms.CharField(required=False)
    tie = _radio_field(gettext_lazy("On a tie"), tie_names)
    length = _radio_field(
        gettext_lazy("Rounds"),
        lambda: {
            rounds: str(rounds or pgettext("no set number of rounds", "Open"))
            for rounds in get_args(Length)
        },
    )
    double_24 = forms.BooleanField(label=gettext_lazy("A 24 pays double"), required=False)
    equal_turns = forms.BooleanField(
        label=gettext_lazy("Equal turns"), help_text=gettext_lazy(EQUAL_TURNS), required=False
    )
    variant = _radio_field(
        gettext_lazy("Qualifiers"),
        lambda: {variant: formats.left_to_right(variant) for variant in Variant},
    )
    tops_or_bottoms = forms.BooleanField(label=gettext_lazy("Tops or bottoms"), required=False)
    bots = _radio_field(gettext_lazy("Bots’ pace"), pace_names)
    away_minutes = _radio_field(
        gettext_lazy("Away clock"),
        lambda: {minutes: in_minutes(minutes) for minutes in AWAY_MINUTES},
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
            changed["target"] = read_number(target, TARGETS, Translatable("The target"))
        if not self.cleaned_data["race"] and ante is not None:
            changed["ante"] = read_number(ante, ANTES, Translatable("The ante"))
        away_minutes = changed.pop("away_minutes", None)
        return changed, away_minutes


class NightForm(Form):
    when = forms.DateTimeField(
        label=gettext_lazy("The night"),
        error_messages=dict.fromkeys(
            ["required", "invalid"], gettext_lazy("choose a day and a time.")
        ),
    )
    weeks = _radio_field(
        gettext_lazy("Repeat"), lambda: {0: _("Once"), 1: _("Every week"), 2: _("Every other week")}
    )
    weeks.required = False
    # The page fills these in: the founder's zone, and how many minutes it is behind UTC that day.
    zone = forms.CharField(label=gettext_lazy("Your time zone"), required=False)
    offset = forms.IntegerField(
        label=gettext_lazy("Your time zone"),
        required=False,
        min_value=-_MOST_OFFSET,
        max_value=_MOST_OFFSET,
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
        choices = [
            ("", _("A guest")),
            *((str(face.id), naming.bare_label(face.who)) for face in members),
        ]
        self.players = [who for who in players if not who.bot]
        for who in self.players:
            alike = (face.id for face in members if same_name(face.who.label, who.label))
            self.fields[f"seat_{who.seat}"] = forms.TypedChoiceField(
                label=naming.bare_label(who),
                choices=choices,
                coerce=int,
                required=False,
                initial=next(alike, None),
                error_messages={"invalid_choice": _("that is not a member.")},
            )

    def rows(self) -> list[tuple[Who, forms.BoundField]]:
        return list(zip(self.players, self, strict=True))

    def read(self) -> dict[SeatId, int]:
        chosen = zip(self.players, self.values().values(), strict=True)
        return {who.seat: member for who, member in chosen if member}
