"""Device links, their short codes and recovery keys: making them, and using one.

A link has its secret after the #, which a browser sends to no server, proxy or referrer.
"""

from datetime import timedelta

import regex
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac

from tables.models import Device, DeviceLink, RecoveryKey, Revocation
from tables.players import admission, cookies, devices, limits
from tables.players.devices import DeviceId
from tables.rules import codes
from tables.rules.values import PlayerId, Refused, Translatable, Value

LASTS = timedelta(minutes=5)
CODE_LENGTH = 8

_SECRET_LENGTH = 32
# Unlike a code or a key, which people type, it has both capitals and small letters.
_LINK_SECRET = regex.compile(rf"(?<![A-Za-z0-9])[A-Za-z0-9]{{{_SECRET_LENGTH}}}(?![A-Za-z0-9])")
_LONG_WORD = regex.compile(rf"[A-Za-z0-9]{{{2 * CODE_LENGTH}}}")
_RESENT_WITHIN = timedelta(minutes=1)
_WRONG_CODE = Translatable("That code is mistyped, used or too old. Check it, or get a new one.")
_DEAD_LINK = Translatable(
    "That link or key has been used, replaced or kept too long. Get a new one."
)
_INCOMPLETE = Translatable(
    "That link or key has a part missing, or something added. Copy the whole of it again."
)

Credential = DeviceLink | RecoveryKey
"""A credential that signs a browser in as a player."""


class NewLink(Value, frozen=True):
    """The secret and code can be shown only once, since only their hashes are stored."""

    id: int
    secret: str
    code: str


def new_link(player: PlayerId, device: DeviceId) -> NewLink:
    """Call inside `devices.managing`. Replaces the player's previous link. Raises Refused."""
    limits.require_room("devices_a_player", devices.of(player).count())
    secret, code = get_random_string(_SECRET_LENGTH), get_random_string(CODE_LENGTH, codes.ALPHABET)
    DeviceLink.objects.filter(player=player).delete()
    row = DeviceLink.objects.create(
        player_id=player,
        secret=_hash(secret),
        code=_hash_code(code),
        made_by=device,
        expires_at=timezone.now() + LASTS,
    )
    return NewLink(row.id, secret, code)


def live() -> QuerySet[DeviceLink]:
    return DeviceLink.objects.filter(expires_at__gt=timezone.now())


def key_of(player: PlayerId) -> RecoveryKey | None:
    return RecoveryKey.objects.filter(player=player).first()


def save_key(player: PlayerId, secret: str, replaces: str) -> None:
    """Call inside `devices.managing`. `replaces` is the id of the key that the form showed, so that
    a stale page cannot revoke a newer key. Raises Refused.
    """
    if key := key_of(player):
        if key.secret == _hash(secret):
            return
        if str(key.id) != replaces:
            raise Refused("You have made a recovery key since then, and it still works.")
        _revoke(key)
    RecoveryKey.objects.create(player_id=player, secret=_hash(secret))


def revoke_key(player: PlayerId) -> None:
    """Call inside a transaction that holds the player's `devices.lock`."""
    if key := key_of(player):
        _revoke(key)


def read(typed: str) -> str:
    """Extracts the code or secret from typed text, without looking it up. Raises Refused."""
    if key := codes.find(typed, cookies.TOKEN_LENGTH, "0-9A-F"):
        return key.lower()
    text = codes.plain(typed)
    unbroken = regex.sub(r"[\s\p{Cf}]", "", text)
    if secret := _LINK_SECRET.search(text) or _LINK_SECRET.search(unbroken):
        return secret[0]
    if _LONG_WORD.search(text):
        raise Refused(_INCOMPLETE)
    if code := codes.find(typed, CODE_LENGTH):
        return code
    raise Refused("A device code is {count} letters and digits, like R9D3 WA7K.", count=CODE_LENGTH)


def find(secret: str, asker: PlayerId) -> Credential:
    """Looks up the link or key for this secret, without using it up. Raises Refused."""
    admission.admit_as_is(asker)
    found = _by_code(secret) if len(secret) == CODE_LENGTH else _by_secret(secret)
    if not admission.admits_as_is(PlayerId(found.player_id)):
        raise Refused("That player is banned, and can add no device.")
    return found


def use(found: Credential, device: DeviceId, label: str) -> list[DeviceId]:
    """Adds the device to the player. Returns any signed out to make room. Raises Refused."""
    player, evicted = PlayerId(found.player_id), []
    with transaction.atomic():
        devices.lock(player)
        if devices.player_of(device) == player:
            return []  # A duplicate request has added it already.
        # Checked again under the lock, so that only one of two browsers with one link gets in.
        if isinstance(found, DeviceLink):
            if not live().filter(id=found.id).delete()[0]:
                raise Refused(_DEAD_LINK)
            limits.require_room("devices_a_player", devices.of(player).count())
        elif RecoveryKey.objects.filter(id=found.id).exists():
            # Someone who has lost every device has no other way to make room.
            oldest = devices.of(player)[settings.LIMITS["devices_a_player"] - 1 :]
            evicted = [DeviceId(row.id) for row in oldest]
        else:
            raise Refused(_DEAD_LINK)
        for old in evicted:
            devices.sign_out(player, old)
        added_by = found.made_by if isinstance(found, DeviceLink) else Device.BY_KEY
        Device(device, player, label, added_by, created_at=timezone.now()).save()
    return evicted


def has_just_added(device: DeviceId) -> bool:
    recent = Device.objects.filter(created_at__gt=timezone.now() - _RESENT_WITHIN)
    return recent.filter(id=device).exclude(player="").exists()


def _revoke(key: RecoveryKey) -> None:
    Revocation.record(Revocation.Kind.KEY, key.secret)
    key.delete()


def _by_secret(secret: str) -> Credential:
    """Link secrets and recovery keys are too long to guess, so they are not rate-limited."""
    keys = RecoveryKey.objects.filter(secret=_hash(secret))
    found = live().filter(secret=_hash(secret)).first() or keys.first()
    if found is None:
        raise Refused(_DEAD_LINK)
    return found


def _by_code(code: str) -> DeviceLink:
    """There is a site-wide limit too, so that guessing from many addresses does not help."""
    counts = {"wrong_device_codes_an_hour": limits.network(), "all_wrong_device_codes_an_hour": "*"}
    for limit, who in counts.items():
        limits.require_unspent(limit, who)
    found = live().filter(code=_hash_code(code)).first()
    if found is None:
        for limit, who in counts.items():
            limits.spend(limit, who)
        raise Refused(_WRONG_CODE)
    return found


def _hash(secret: str) -> str:
    """Does not use SECRET_KEY, so that a recovery key survives a move to another machine."""
    return salted_hmac("device link", secret, secret="", algorithm="sha256").hexdigest()


def _hash_code(code: str) -> str:
    """Uses SECRET_KEY, so that short codes cannot be brute-forced from the database alone."""
    return salted_hmac("device code", code, algorithm="sha256").hexdigest()
