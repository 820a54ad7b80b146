"""Reapplies to a restored database the revocations made since its backup.

Either database may be the newer, and either may lack players that the other has. So a missing row
proves nothing: a thing is revoked only if one of the two records its revocation.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model, Q

from clubs import founding, membership
from clubs import links as club_links
from clubs.models import Club, Person
from coach.models import Record
from midnight.upkeep.forgetting import forget
from moderation import actions
from moderation.models import Ban
from tables.models import Device, Player, PushKey, RecoveryKey, Revocation, Subscription, Table
from tables.rules.values import PlayerId

Kind = Revocation.Kind
_ACCOUNT_FIELDS = ("password", "is_active", "is_staff", "is_superuser")


@dataclass(frozen=True)
class ReplacedDatabase:
    """What is needed from the database that is being replaced."""

    revocations: list[Revocation]
    devices: list[Device]
    keys: list[RecoveryKey]
    bans: list[Ban]
    push_key: PushKey | None
    subscriptions: list[Subscription]
    # Maps each club's token to its current code and its former ones.
    club_links: dict[str, tuple[str | None, list[str]]]
    members: set[str]
    record_links: dict[str, str | None]
    accounts: list[User]
    versions: dict[str, int]
    players: set[str]

    def knows_any_of(self, players: set[str]) -> bool:
        forgotten = {each.subject for each in self.revocations if each.kind == Kind.FORGOTTEN}
        return bool(players & (self.players | forgotten))


def read(alias: str) -> ReplacedDatabase:
    clubs = Club.objects.using(alias).values_list("token", "code", "former_codes")
    members = Person.objects.members().using(alias).values_list("club__token", "player")
    linked = Record.objects.using(alias).exclude(link=None)
    return ReplacedDatabase(
        revocations=list(Revocation.objects.using(alias)),
        devices=list(Device.objects.using(alias)),
        keys=list(RecoveryKey.objects.using(alias)),
        bans=list(Ban.objects.using(alias)),
        push_key=PushKey.objects.using(alias).first(),
        subscriptions=list(Subscription.objects.using(alias)),
        club_links={token: (code, former) for token, code, former in clubs},
        members={f"{token} {player}" for token, player in members},
        record_links=dict(linked.values_list("player", "link")),
        accounts=list(User.objects.using(alias)),
        versions=dict(Table.objects.using(alias).values_list("code", "version")),
        players=set(Player.objects.using(alias).values_list("id", flat=True)),
    )


def apply(present: ReplacedDatabase) -> None:
    """Raises Refused."""
    known = set(Revocation.objects.all())
    missed = [each for each in present.revocations if each not in known]

    def since(kind: Kind) -> set[str]:
        return {each.subject for each in missed if each.kind == kind}

    # Revocations that only the backup has, which happens when it is the newer database.
    stale = {(each.kind, each.subject) for each in known - set(present.revocations)}
    with transaction.atomic():
        Revocation.objects.bulk_create(missed)
        _bans(present, since(Kind.BAN), lambda player: (Kind.BAN, player) in stale)
        _devices(present, since(Kind.DEVICE))
        _keys(present, since(Kind.KEY), lambda secret: (Kind.KEY, secret) in stale)
        _subscriptions(present)
        _club_links(present, since(Kind.CLUB_LINK))
        _members(since(Kind.MEMBER) - present.members)
        for record in Record.objects.filter(link__in=since(Kind.RECORD_LINK)):
            record.link = present.record_links.get(record.pk)
            record.save()
        for account in present.accounts:
            current = {field: getattr(account, field) for field in _ACCOUNT_FIELDS}
            User.objects.filter(username=account.username).update(**current)
    for ban in Ban.objects.in_force():
        actions.eject_everywhere(PlayerId(ban.player))
    for reset in since(Kind.NAME):
        owner, _, name = reset.partition(" ")
        actions.replace_name(PlayerId(owner), name)
    for forgotten in since(Kind.FORGOTTEN):
        forget(PlayerId(forgotten))


def _bans(present: ReplacedDatabase, lifted: set[str], is_stale: Callable[[str], bool]) -> None:
    Ban.objects.filter(player__in=lifted).delete()
    bans = [ban for ban in present.bans if not is_stale(ban.player)]
    for ban in bans:
        Ban.objects.update_or_create(
            player=ban.player, defaults={"name": ban.name, "until": ban.until}
        )


def _devices(present: ReplacedDatabase, signed_out: set[str]) -> None:
    """Applies sign-outs, and copies newer devices, since one may be its player's only device."""
    for device in present.devices:
        if not device.player:
            signed_out.add(device.id)
        elif not Device.objects.filter(id=device.id).exists():
            if not Player.objects.filter(id=device.player).exists():
                if not Ban.objects.filter(player=device.player).exists():
                    continue
                device.label = ""
            _insert(device)
    for device_id in signed_out:
        Device.objects.update_or_create(id=device_id, defaults={"player": "", "label": ""})


def _keys(present: ReplacedDatabase, revoked: set[str], is_stale: Callable[[str], bool]) -> None:
    RecoveryKey.objects.filter(secret__in=revoked).delete()
    for key in present.keys:
        restored_keys = RecoveryKey.objects.filter(player=key.player_id)
        is_newest = not restored_keys.filter(created_at__gte=key.created_at).exists()
        if is_newest and not is_stale(key.secret) and Player.objects.filter(id=key.player_id):
            restored_keys.delete()
            key.pk = None
            _insert(key)


def _subscriptions(present: ReplacedDatabase) -> None:
    """Keeps the newer subscriptions too, if they were made for the key that the site now has."""
    if present.push_key and not PushKey.objects.exists():
        _insert(present.push_key)
    if present.push_key and PushKey.objects.filter(pem=present.push_key.pem).exists():
        for newer in present.subscriptions:
            rivals = Subscription.objects.filter(
                Q(device=newer.device) | Q(endpoint=newer.endpoint)
            )
            is_newest = not rivals.filter(created_at__gte=newer.created_at).exists()
            if is_newest and Player.objects.filter(id=newer.player_id).exists():
                rivals.delete()
                _insert(newer)
    off = Revocation.objects.filter(kind=Kind.SUBSCRIPTION).values_list("subject", flat=True)
    for subscription_id in off:
        Subscription.objects.filter(id=subscription_id).delete()
    Subscription.objects.filter(device__in=Device.objects.filter(player="").values("id")).delete()


def _club_links(present: ReplacedDatabase, replaced: set[str]) -> None:
    for club in Club.objects.not_deleted():
        code, former = present.club_links.get(club.token, (None, []))
        if club.code in (*replaced, *former):
            founding.set_link(club, code or club_links.new_code(), former)


def _members(removed: set[str]) -> None:
    for token, player in map(str.split, removed):
        for person in Person.objects.members().filter(club__token=token, player=player):
            Person.objects.filter(id=person.id).update(barred=True)
            # They may be the backup's founder. Leaving hands the club on, or deletes it if alone.
            if person.club not in membership.ending_with(PlayerId(player)):
                membership.leave(person)


def _insert(row: Model) -> None:
    """Inserts raw, as `loaddata` does, so that automatic timestamps keep their values."""
    row.save_base(using="default", raw=True, force_insert=True)
