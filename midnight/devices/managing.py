"""Views for a signed-in device: Use another device, signing others out, and the recovery key."""

from collections import Counter
from contextlib import AbstractContextManager
from datetime import datetime

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tables.language import naming
from tables.language.current import gettext as _
from tables.live import presence, sign_outs
from tables.models import Device, DeviceLink
from tables.players import cookies, devices, links, profiles, user_agents
from tables.players.devices import DeviceId
from tables.players.middleware import PlayerRequest
from tables.rules.values import PlayerId, Refused
from tables.screens.invitation import origin_of, qr_code


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, signed_out="signed-out" in request.GET)
    try:
        with _managing(request):
            new = links.new_link(request.player, request.device)
    except Refused as refusal:
        return _page(request, refusal=refusal)
    address = origin_of(request) + reverse("link")
    link, half = f"{address}#{new.secret}", links.CODE_LENGTH // 2
    return _page(
        request,
        link=link,
        link_id=new.id,
        qr=qr_code(link, _("QR code of the device link")),
        code=f"{new.code[:half]} {new.code[half:]}",
        typed_at=address.partition("//")[2],
        lasts=links.LASTS.total_seconds(),
    )


@require_safe
@never_cache
def link_status(request: PlayerRequest, link: int) -> HttpResponse:
    """Polled by the page that shows a link, so that a used or expired link soon disappears."""
    lookup = {"id": link, "player": request.player}
    if links.live().filter(**lookup).exists():
        return HttpResponse(status=204)
    ended = "expired" if DeviceLink.objects.filter(**lookup).exists() else "gone"
    return render(request, "devices/manage.html", listing(request) | {"ended": ended})


@require_POST
def sign_out(request: PlayerRequest) -> HttpResponse:
    me, named = request.player, request.POST.get("device")
    others = devices.of(me).exclude(id=request.device)
    try:
        with _managing(request):
            chosen = next((other for other in others if _handle(other) == named), None)
            if chosen is None:
                raise Refused(
                    "That is not one of your other devices. It may be signed out already."
                )
            gone = [DeviceId(it.id) for it in (chosen, *devices.brought_in_by(chosen, [*others]))]
            for device in gone:
                devices.sign_out(me, device)
            # That device may have made the key, or seen it.
            links.revoke_key(me)
    except Refused as refusal:
        return _page(request, refusal=refusal)
    sign_outs.close_sockets(me, gone)
    return redirect(f"{reverse('devices')}?signed-out")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def recovery_key(request: PlayerRequest) -> HttpResponse:
    """The key is shown as text to paste. As a link, it would stay in a browser's history."""
    me, context = request.player, dict[str, object](was_opened="opened" in request.GET)
    if request.method == "POST":
        replaces, token = request.POST.get("replaces", ""), request.POST.get("token", "")
        secret = cookies.derive(request.COOKIES, f"recovery key {replaces} {token}")
        try:
            with _managing(request):
                links.save_key(me, secret, replaces)
            context["secret"] = secret
        except Refused as refusal:
            context["refusal"] = refusal
    context |= {"profile": profiles.find(me), "key": links.key_of(me)}
    return render(request, "devices/recovery_key.html", context)


def listing(request: PlayerRequest) -> dict[str, object]:
    """What `devices/list.html` needs."""
    me = request.player
    this, playing = request.device, presence.devices_online(me)
    stored = list(devices.of(me))
    others = [row for row in stored if row.id != this]
    rows = [Device(id=this, label=user_agents.label(request)), *others]
    labels = _numbered(rows, added={row.id: row.created_at for row in stored})
    entries = [
        {
            "label": labels[row.id],
            "icon": user_agents.icon(row.label),
            "handle": _handle(row),
            "is_this": row.id == this,
            "is_playing": row.id in playing,
            "brought_in": [labels[it.id] for it in devices.brought_in_by(row, others)]
            if row.id != this
            else [],
            "added_at": row.created_at if row.added_by else None,
            "seen_at": row.seen_at,
            "is_recent": (timezone.now() - row.seen_at).days == 0,
        }
        for row in rows
    ]
    return {"devices": entries, "key": links.key_of(me)}


def _numbered(rows: list[Device], added: dict[str, datetime]) -> dict[str, str]:
    """Labels by id. Devices of one kind are numbered in the order in which they were added."""
    labels, seen = {}, Counter[str]()
    for row in sorted(rows, key=lambda row: added.get(row.id, timezone.now())):
        seen[kind := naming.device(row.label)] += 1
        labels[row.id] = kind if seen[kind] == 1 else f"{kind} ({seen[kind]})"
    return labels


def _page(request: PlayerRequest, **context: object) -> HttpResponse:
    profile = request.profile
    return render(request, "devices/page.html", listing(request) | context | {"profile": profile})


def _managing(request: PlayerRequest) -> AbstractContextManager[None]:
    me = request.player
    return devices.managing(me, request.device, user_agents.label(request))


def _handle(device: Device) -> str:
    """An opaque id for forms. A device's real id may equal the player's, which is secret."""
    return profiles.page_key(PlayerId(device.id))
