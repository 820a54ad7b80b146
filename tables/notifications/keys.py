"""The site's VAPID key, by which push services know that a message is from this site."""

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from tables.models import PushKey


def public() -> str:
    """The key that a browser subscribes with. The first call makes it."""
    row, _ = PushKey.objects.get_or_create(id=1, defaults={"pem": _generate()})
    point = signer(row).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def signer(row: PushKey) -> Vapid:
    vapid = Vapid.from_pem(row.pem.encode())
    # Its own check of the sender's address refuses some real host names, such as one with no dot.
    vapid.conf["no-strict"] = True
    return vapid


def _generate() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())
