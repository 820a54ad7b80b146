"""Maps browsers to players. A device with no row belongs to the player with the same id."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NewType

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Device, DeviceLink, Player, Revocation, Subscription, sql
from tables.players import admission, profiles
from tables.players.profiles import Profile
from tables.rules.values import PlayerId, Refused, Translatable

DeviceId = NewType("DeviceId", str)

# The last-seen time is updated only this often, so that most requests write nothing.
NOTED_EVERY = timedelta(hours=1)


class SignedOut(Refused):
    def __init__(self) -> None:
        super().__init__(Translatable("This device has been signed out."))


def player_of(device: DeviceId) -> PlayerId | None:
    """None if it has been signed out."""
    owner, *_ = sql.visitor(device, timezone.now())
    return _player(device, owner)


def visit(device: DeviceId) -> Profile | None:
    """Like `player_of`, with the profile. It notes the visit, so that `prune` keeps the player."""
    now = timezone.now()
    owner, is_due, *stored = sql.visitor(device, now - NOTED_EVERY)
    if (player := _player(device, owner)) is None:
        return None
    if is_due and owner:
        Device.objects.filter(id=device).update(seen_at=now)
    elif is_due:
        Player.objects.filter(id=device).update(visited_at=now)
    return profiles.with_defaults(player, *stored)


def of(player: PlayerId) -> QuerySet[Device]:
    """The player's devices, most recently used first."""
    return Device.objects.filter(player=player).order_by("-seen_at")


def lock(player: PlayerId) -> bool:
    """Locks the player's row to serialize changes to their devices. Returns whether it exists."""
    return bool(Player.objects.select_for_update(no_key=True).filter(id=player).values("id"))


@contextmanager
def managing(player: PlayerId, device: DeviceId, label: str) -> Iterator[None]:
    """A transaction in which this device may add or remove others. Raises Refused."""
    profiles.admit_and_count(player)
    with transaction.atomic():
        profiles.store(player)
        # Another device may have signed this one out while it waited for the lock.
        if not lock(player) or player_of(device) != player:
            raise SignedOut
        Device.objects.get_or_create(id=device, defaults={"player": player, "label": label})
        yield


def brought_in_by(device: Device, others: list[Device]) -> list[Device]:
    """The devices that this one may have added, through its links or a recovery key it saw."""
    found = [device]
    for other in sorted(others, key=lambda it: it.created_at):
        by_key = other.added_by == Device.BY_KEY and other.created_at > device.created_at
        if by_key or other.added_by in (it.id for it in found):
            found.append(other)
    return found[1:]


def sign_out(player: PlayerId, device: DeviceId) -> None:
    """Keeps the row, because without one a player's first cookie would sign in again."""
    blank = {"player": "", "label": "", "seen_at": timezone.now()}
    Device.objects.update_or_create(id=device, defaults=blank)
    Revocation.record(Revocation.Kind.DEVICE, device)
    Subscription.objects.filter(device=device).delete()
    # The signed-out device may have created the pending link.
    DeviceLink.objects.filter(player=player).delete()


def forget(player: PlayerId) -> list[DeviceId]:
    """Detaches the player's devices, and returns their ids. A banned player's devices only lose
    their labels, so that being forgotten does not lift the ban.
    """
    if not admission.admits_as_is(player):
        of(player).update(label="")
        return []
    theirs = list(of(player))
    if theirs:
        # Tables still know the player's id, so the cookie that hashes to it stays signed out.
        Device.objects.filter(id=player).update(player="", label="", seen_at=theirs[0].seen_at)
        of(player).delete()
    return [DeviceId(device.id) for device in theirs]


def faults() -> list[str]:
    """For the audit: describes each inconsistent Device row."""
    players, signed_in = Player.objects.values("id"), Device.objects.exclude(player="")
    orphans = signed_in.exclude(label="").exclude(player__in=players)
    doubles = signed_in.filter(id__in=players).values_list("id", "player")
    return [
        *(f"Device {device.id[:8]}: its player does not exist." for device in orphans),
        *(f"Device {one[:8]}: it is two players." for one, other in doubles if one != other),
    ]


def _player(device: DeviceId, owner: str | None) -> PlayerId | None:
    return PlayerId(device if owner is None else owner) or None
