"""The confirmation form of each action: what it will do, whether it applies, and a reason."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, ClassVar
from uuid import uuid4

import regex
from django import forms

from clubs.models import Club
from dealer.rules.wallet import LARGEST_ADJUSTMENT
from moderation import actions, history, words
from moderation.actions import AuditContext
from moderation.models import Action, Ban, Report
from tables.models import Player, Seat, Table
from tables.rules.codes import spaced
from tables.rules.parsing import read_number
from tables.rules.seating.state import Seating
from tables.rules.values import PlayerId

BAN_TERMS = {
    "An hour": timedelta(hours=1),
    "A day": timedelta(days=1),
    "A week": timedelta(weeks=1),
    "30 days": timedelta(days=30),
    "For good": None,
}


@dataclass(frozen=True)
class Subject:
    """What a page of the admin is about. A report is about a player and a table at once."""

    player: PlayerId = PlayerId("")  # noqa: RUF009  (a NewType of str)
    name: str = ""
    code: str = ""
    report: Report | None = None
    word: str = ""
    club: int = 0

    def stored_club(self) -> Club | None:
        return Club.objects.not_deleted().filter(id=self.club).first()

    def stored_player(self) -> Player | None:
        return Player.objects.filter(id=self.player).first()

    def banned(self) -> bool:
        return Ban.objects.in_force().filter(player=self.player).exists()

    def open_seating(self) -> Seating | None:
        table = Table.objects.filter(code=self.code).first()
        seating = history.seating_of(table) if table else None
        return seating if seating and not seating.closed else None

    def unreadable(self) -> bool:
        table = Table.objects.filter(code=self.code).first()
        return table is not None and history.seating_of(table) is None

    def seats(self) -> list[Seat]:
        """The occupied seats, filtered by the subject's player and table, whichever are set."""
        known = {"player": self.player, "table__code": self.code}
        seats = Seat.objects.filter(present=True, **{k: v for k, v in known.items() if v})
        return list(seats.select_related("player", "table").order_by("id"))


class ActionForm(forms.Form):
    # The permission's codename, which is also the last segment of the form's URL.
    right: ClassVar[str]
    title: str
    effect: ClassVar[str]
    grave: ClassVar[bool] = False

    reason = forms.CharField(
        max_length=300,
        help_text="For the log. Players never see it.",
        error_messages={"required": "Give a reason."},
    )
    token = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, subject: Subject, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.subject = subject
        self.fields["reason"] = self.fields.pop("reason")

    def applies(self) -> bool:
        return True

    def done_already(self) -> Action | None:
        """Returns the action that this form's token already logged, if it was submitted before."""
        token = self.cleaned_data["token"] if self.is_bound and "token" not in self.errors else None
        return Action.objects.filter(token=token).first() if token else None

    def do(self, by: AuditContext) -> Action:
        raise NotImplementedError


class Dismiss(ActionForm):
    right, title = "dismiss_report", "Dismiss"
    effect = "The report leaves the queue, and nothing else changes."

    def applies(self) -> bool:
        return self.subject.report is not None and self.subject.report.outcome is None

    def do(self, by: AuditContext) -> Action:
        assert self.subject.report
        return actions.dismiss(by, self.subject.report)


class Unlist(ActionForm):
    right, title = "unlist_table", "Unlist the table"
    effect = "It leaves Find a table for good. Its game goes on, and its code still works."

    def applies(self) -> bool:
        seating = self.subject.open_seating()
        return seating is not None and not (seating.unlisted or seating.solo)

    def do(self, by: AuditContext) -> Action:
        return actions.unlist(by, self.subject.code)


class Close(ActionForm):
    right, title, grave = "close_table", "Close the table", True
    effect = "The game ends for everyone, and whatever is at stake goes back. It cannot reopen."

    def applies(self) -> bool:
        return self.subject.open_seating() is not None or self.subject.unreadable()

    def do(self, by: AuditContext) -> Action:
        return actions.close(by, self.subject.code)


class Remove(ActionForm):
    right, title = "remove_player", "Remove from the table"
    effect = "They lose their seat, and must ask its host to come back. Open bets are refunded."

    def __init__(self, subject: Subject, data: Any = None) -> None:
        super().__init__(subject, data)
        self.seats = {str(seat.id): seat for seat in subject.seats()}
        self.fields["seat"] = forms.ChoiceField(
            choices=[(key, _describe(seat)) for key, seat in self.seats.items()],
            initial=next(iter(self.seats)) if len(self.seats) == 1 else None,
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "That player is not at the table."},
        )
        self.order_fields(["seat"])

    def applies(self) -> bool:
        return bool(self.seats)

    def do(self, by: AuditContext) -> Action:
        seat = self.seats[self.cleaned_data["seat"]]
        return actions.remove(by, PlayerId(seat.player.id), seat.player.name, seat.table.code)


class ResetName(ActionForm):
    right, title = "reset_name", "Reset the name"
    effect = "They get a made-up name at every table. To stop them changing it back, refuse a word."

    def applies(self) -> bool:
        return self.subject.stored_player() is not None

    def do(self, by: AuditContext) -> Action:
        return actions.reset_name(by, self.subject.player)


class BanPlayer(ActionForm):
    right, title, grave = "ban_player", "Ban", True
    effect = (
        "They leave every table, and are told until when. This replaces any ban that they have."
    )

    term = forms.ChoiceField(
        label="For how long",
        choices=[(term, term) for term in BAN_TERMS],
        initial="A day",
        widget=forms.RadioSelect,
    )

    def __init__(self, subject: Subject, data: Any = None) -> None:
        super().__init__(subject, data)
        if subject.banned():
            self.title = "Change the ban"

    def do(self, by: AuditContext) -> Action:
        lasts = BAN_TERMS[self.cleaned_data["term"]]
        return actions.ban(by, self.subject.player, self.subject.name, lasts)


class LiftBan(ActionForm):
    right, title = "lift_ban", "Lift the ban"
    effect = "They can play again at once."

    def applies(self) -> bool:
        return self.subject.banned()

    def do(self, by: AuditContext) -> Action:
        # Lifting a ban does not resolve a report, so the report stays in the queue.
        return actions.lift_ban(replace(by, report=None), self.subject.player, self.subject.name)


class AdjustWallet(ActionForm):
    right, title = "adjust_wallet", "Adjust the wallet"
    effect = "Chips move between the house and their wallet. Their open bets are not touched."

    sign = forms.TypedChoiceField(
        label="Which way",
        coerce=int,
        choices=[(1, "Give chips"), (-1, "Take chips")],
        initial=1,
        widget=forms.RadioSelect,
    )
    chips = forms.CharField(widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}))

    def __init__(self, subject: Subject, data: Any = None) -> None:
        super().__init__(subject, data)
        self.fields["reason"].help_text = "The player sees this among their transfers."

    def do(self, by: AuditContext) -> Action:
        chips = read_number(self.cleaned_data["chips"], range(1, LARGEST_ADJUSTMENT + 1), "Chips")
        change = self.cleaned_data["sign"] * chips
        return actions.adjust_wallet(by, self.subject.player, self.subject.name, change)


class RenameClub(ActionForm):
    right, title = "rename_club", "Rename the club"
    effect = "Its founder can rename it again. To stop them changing it back, refuse a word."

    name = forms.CharField(label="New name", initial="Dice club")

    def applies(self) -> bool:
        return self.subject.stored_club() is not None

    def do(self, by: AuditContext) -> Action:
        return actions.rename_club(by, self.subject.club, self.cleaned_data["name"])


class DeleteClub(ActionForm):
    right, title, grave = "remove_club", "Delete the club", True
    effect = "Its link, its members and all its seasons go for good. A table that is open plays on."

    def applies(self) -> bool:
        return self.subject.stored_club() is not None

    def do(self, by: AuditContext) -> Action:
        return actions.delete_club(by, self.subject.club)


class RefuseWords(ActionForm):
    right, title = "refuse_words", "Refuse words"
    effect = "No name may hold one as a word, however disguised. A longer word may contain one."

    words = forms.CharField(
        widget=forms.Textarea({"rows": 6}), help_text="One a line, or with commas between them."
    )

    def do(self, by: AuditContext) -> Action:
        typed = map(str.strip, regex.split(r"[,;，；、\t\r\n]", self.cleaned_data["words"]))
        return actions.refuse_words(by, [words.read_word(word) for word in typed if word])


class AllowWord(ActionForm):
    right, title = "allow_word", "Allow again"
    effect = "The word leaves the list."

    def do(self, by: AuditContext) -> Action:
        return actions.allow_word(by, self.subject.word)


def _describe(seat: Seat) -> str:
    return f"{seat.player.name}, seat {seat.number} at {spaced(seat.table.code)}"
