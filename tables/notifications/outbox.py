"""Posts messages to push services from background threads.

Each service has its own queue and threads, so one that hangs delays no other. A message is tried
once: by the time of a retry it would seldom still be true.
"""

import json
import logging
from functools import cache
from http import HTTPStatus
from queue import Full, Queue, SimpleQueue
from threading import Thread
from urllib.parse import urlsplit
from uuid import UUID

import requests
from django.urls import reverse
from django.utils import timezone
from pywebpush import WebPusher

from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import speaking
from tables.logs import warn_rate_limited
from tables.notifications import keys, services
from tables.notifications.notices import Message, Notice
from tables.rules.codes import spaced
from tables.rules.values import Seconds

TIMEOUT: Seconds = 5
THREADS = 4
MOST_QUEUED = 1000
# How long a signature is valid. Services refuse one of more than a day.
_SIGNED_FOR = 12 * 60 * 60

# Subscriptions that their service no longer knows. The sweep deletes them.
DEAD: SimpleQueue[UUID] = SimpleQueue()

logger = logging.getLogger(__name__)


def put(message: Message) -> None:
    """Never waits. The address is checked again here, since it may have come from a backup."""
    service = services.service_of(message.to.endpoint)
    if service is None:
        DEAD.put(message.to.id)
        return
    try:
        queue_for(service).put_nowait(message)
    except Full:
        warn_rate_limited(f"Notices are being dropped, because {service}'s push service is slow.")


@cache
def queue_for(service: str) -> Queue[Message]:
    queue = Queue[Message](MOST_QUEUED)
    for _number in range(THREADS):
        Thread(target=_work, args=[service, queue], name=f"push-{service}", daemon=True).start()
    return queue


def _work(service: str, queue: Queue[Message]) -> None:
    session = requests.Session()
    while True:
        message = queue.get()
        try:
            _post(session, message)
        except requests.RequestException as error:
            # The error's own text has the endpoint, which is a secret.
            why = type(error).__name__ if error.response is None else error.response.status_code
            warn_rate_limited(f"A notice was lost at {service}'s push service ({why}).")
        except Exception:
            logger.exception("A notice could not be sent.")
        finally:
            queue.task_done()


def _post(session: requests.Session, message: Message) -> None:
    notice, to, now = message.notice, message.to, timezone.now()
    if (seconds_left := int((notice.until - now).total_seconds())) <= 0:
        return
    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    address = urlsplit(to.endpoint)
    audience = f"{address.scheme}://{address.netloc.removesuffix(':443')}"
    claims = {"aud": audience, "sub": to.site, "exp": int(now.timestamp()) + _SIGNED_FOR}
    headers = keys.signer(message.key).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "TTL": str(seconds_left),
        "Urgency": "high",
        # A service replaces an undelivered message that has the same topic. It is not the table's
        # code, which would let the service in, and its length is one that base64 can have.
        "Topic": f"{notice.table:016}",
    }
    with speaking(to.language):
        body = pusher.encode(json.dumps(_content(notice)).encode())["body"]
    answer = session.post(
        to.endpoint, body, headers=headers, timeout=TIMEOUT, allow_redirects=False
    )
    if answer.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        DEAD.put(to.id)
    elif answer.status_code >= HTTPStatus.MULTIPLE_CHOICES:
        raise requests.HTTPError(response=answer)


def _content(notice: Notice) -> dict[str, object]:
    """What the service worker shows."""
    waiting = _("Table {code} is waiting for you.").format(
        code=formats.left_to_right(spaced(notice.code))
    )
    title, body = {
        "turn": (_("It is your turn"), waiting),
        "ready": (_("Are you ready?"), waiting),
        "table": (formats.isolated(notice.club), _("The table is open. Come and play!")),
        "party": (formats.isolated(notice.club), _("The party is open. Come and play!")),
    }[notice.what]
    path = reverse("table", args=[notice.code])
    return {"title": title, "body": body, "path": path, "until": notice.until.timestamp()}
