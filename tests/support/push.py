"""A stand-in push service on loopback. It checks each message's signature, and decrypts it."""

import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decoded
from django.utils.http import urlsafe_base64_encode as encoded

from tables.live import sweep
from tables.notifications import outbox
from tests.support.client import PATIENCE

SERVICE = "stand-in"


class Received(NamedTuple):
    name: str
    content: dict
    headers: dict


class Receiver:
    """A browser's end of a subscription."""

    def __init__(self, endpoint, site_key=""):
        self.endpoint, self.site_key, self.auth = endpoint, site_key, os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    @property
    def fields(self):
        return {
            "endpoint": self.endpoint,
            "p256dh": encoded(self.point),
            "auth": encoded(self.auth),
        }

    def decrypt(self, body):
        """By RFC 8291, and not with the library that encrypted it."""
        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _public_key(theirs))
        secret = _hkdf(self.auth, shared, b"WebPush: info\0" + self.point + theirs, 32)
        key = _hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])

    def check_signature(self, authorization, audience):
        """By RFC 8292, against the key that the browser subscribed with."""
        token, key = authorization.removeprefix("vapid t=").split(",k=")
        assert key == self.site_key
        signed, _, signature = token.rpartition(".")
        halves = (
            int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:])
        )
        _public_key(decoded(key)).verify(
            encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(decoded(signed.split(".")[1]))
        assert claims["aud"] == audience
        assert claims["sub"].startswith("https://")
        assert time.time() < claims["exp"] < time.time() + 24 * 60 * 60


class PushService(ThreadingHTTPServer):
    """A real server posts to it if its URL is in `PUSH_SERVICE`."""

    def __init__(self, site=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.url = site, f"http://127.0.0.1:{self.server_port}"
        self.receivers, self.received, self.faults, self.status = {}, [], [], 201
        # While this is clear, the service hangs.
        self.answering, self.asked = threading.Event(), threading.Event()
        self.answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.answering.set()
        outbox.queue_for(SERVICE).join()
        self.shutdown()
        self.server_close()
        assert not self.faults

    def service_of(self, endpoint):
        return SERVICE if endpoint.startswith(f"{self.url}/") else None

    def new_receiver(self, name, site_key):
        self.receivers[f"/{name}"] = Receiver(f"{self.url}/{name}", site_key)
        return self.receivers[f"/{name}"]

    def subscribe(self, browser, name=None):
        key = json.loads(browser.post("/notices/key").source)["key"]
        receiver = self.new_receiver(name or browser.name, key)
        assert json.loads(browser.post("/notices/on", **receiver.fields).source) == {"on": True}
        return receiver

    def collect(self):
        """Runs the sweep's job, and gives what has arrived since the last call."""
        self.site.run(sweep.send_notices())
        outbox.queue_for(SERVICE).join()
        received, self.received = sorted(self.received, key=lambda it: it.name), []
        return received

    def titles(self):
        return [(it.name, it.content["title"]) for it in self.collect()]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.asked.set()
        try:
            receiver = service.receivers[self.path]
            receiver.check_signature(self.headers["Authorization"], service.url)
            assert self.headers["Content-Encoding"] == "aes128gcm"
            service.received.append(
                Received(self.path[1:], receiver.decrypt(body), dict(self.headers))
            )
        except Exception as fault:
            service.faults.append(fault)
        service.answering.wait(PATIENCE)
        self.send_response(service.status)
        self.send_header("Location", f"{service.url}/elsewhere")
        self.end_headers()

    def log_message(self, *arguments):
        pass


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _hkdf(salt, secret, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)
