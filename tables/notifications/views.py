"""The switch's requests. Each is a POST, and answers with what the switch should now show."""

from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.urls import path
from django.utils.http import urlsafe_base64_decode
from django.views.decorators.http import require_POST

from tables.language.current import current_language
from tables.models import Revocation, Subscription
from tables.notifications import keys, services
from tables.players import admission, devices, user_agents
from tables.players.middleware import PlayerRequest
from tables.rules.values import Refused, Translatable

_NO_SERVICE = Translatable(
    "This browser’s notices go through a service that this site does not send to."
)
_BAD_KEYS = Translatable("This browser gave keys that cannot be used. Try again.")
_NOT_A_PLAYER = Translatable("Sit down at a table or join a club first.")


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(strip=False)
    p256dh = forms.RegexField(r"^[\w-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")

    def read(self) -> dict[str, Any]:
        if not services.service_of(self.data.get("endpoint", "")):
            raise Refused(_NO_SERVICE)
        if not (self.is_valid() and _is_a_public_key(self.cleaned_data["p256dh"])):
            raise Refused(_BAD_KEYS)
        return self.cleaned_data


@require_POST
def state(request: PlayerRequest) -> HttpResponse:
    mine = Subscription.objects.filter(device=request.device, player=request.player)
    return JsonResponse({"on": mine.filter(endpoint=request.POST.get("endpoint", "")).exists()})


@require_POST
def key(request: PlayerRequest) -> HttpResponse:
    return JsonResponse({"key": keys.public()})


@require_POST
def switch_on(request: PlayerRequest) -> HttpResponse:
    try:
        _subscribe(request, SubscriptionForm(request.POST).read())
    except Refused as refusal:
        return JsonResponse({"on": False, "refused": str(refusal)})
    return JsonResponse({"on": True})


@require_POST
def switch_off(request: PlayerRequest) -> HttpResponse:
    with transaction.atomic():
        _revoke(Q(device=request.device))
    return JsonResponse({"on": False})


def _subscribe(request: PlayerRequest, given: dict[str, Any]) -> None:
    admission.admit_as_is(request.player)
    keys.public()
    host, _ = split_domain_port(request.get_host())
    about = {"label": user_agents.label(request), "site": f"https://{host}"}
    with transaction.atomic():
        # The device may have been signed out while it waited for the lock.
        if not devices.lock(request.player) or devices.player_of(request.device) != request.player:
            raise Refused(_NOT_A_PLAYER)
        mine = {"player_id": request.player, "device": request.device} | given
        if not Subscription.objects.filter(**mine).exists():
            # A browser keeps its endpoint when it loses its cookie and becomes another player.
            _revoke(Q(device=request.device) | Q(endpoint=given["endpoint"]))
            Subscription.objects.create(**mine, **about, language=current_language())


def _revoke(which: Q) -> None:
    for subscription in Subscription.objects.filter(which):
        Revocation.record(Revocation.Kind.SUBSCRIPTION, str(subscription.id))
        subscription.delete()


def _is_a_public_key(text: str) -> bool:
    try:
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), urlsafe_base64_decode(text))
    except ValueError:
        return False
    return True


urlpatterns = [
    path("notices/state", state),
    path("notices/key", key),
    path("notices/on", switch_on),
    path("notices/off", switch_off),
]
