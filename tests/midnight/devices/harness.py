"""What a test of devices does behind the pages."""

from uuid import uuid4

from moderation import actions
from tables.models import Device, DeviceLink, RecoveryKey
from tables.players import devices
from tables.players.cookies import device_id


def who(browser):
    return devices.player_of(device_id(browser.cookies))


def ban(browser):
    actions.ban(actions.AuditContext("mo", "House rules", uuid4()), who(browser), "Them", None)


def stored(site):
    models = Device, DeviceLink, RecoveryKey
    return [*site.stored(), *(list(model.objects.order_by("pk").values()) for model in models)]
