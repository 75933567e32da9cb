"""Sends a message to each Apprise URL of the `alerts` setting, once."""

import logging
from typing import Literal

from sqlalchemy import select

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.claims import alone
from sourcebook.catalog.tables.quality import deliveries
from sourcebook.records.base import derive_id, now

Tone = Literal["info", "success", "failure"]

_SEND_SECONDS = 20  # A receiver that hangs must not hold up the task that has news for it.

log = logging.getLogger(__name__)


def notify(catalog: Catalog, key: str, title: str, body: str, tone: Tone = "info") -> bool:
    """Returns whether every receiver has the message of this key. If not, call again later: only the rest get it.

    The text is not stored. Call it outside any transaction. A kill in the instant after a send repeats that send.
    """
    if not catalog.settings.alerts:
        return True
    with alone(catalog, "notify", key):
        with catalog.read() as connection:
            reached = set(connection.scalars(select(deliveries.c.receiver).where(deliveries.c.key == key)))
        for place, url in enumerate(catalog.settings.alerts, 1):
            if (receiver := derive_id(url)) not in reached and _send(place, url, title, body, tone):
                reached.add(receiver)
                with catalog.write() as connection:
                    upsert(connection, deliveries, [{"key": key, "receiver": receiver, "sent_at": now()}])
    return reached >= set(map(derive_id, catalog.settings.alerts))


def _send(place: int, url: str, title: str, body: str, tone: Tone) -> bool:
    """The log names a URL by its place in the setting, since it may hold a password."""
    from apprise import Apprise, AppriseAsset, OverflowMode

    # With no image, a message makes the reader's program load nothing from outside.
    sender = Apprise(
        asset=AppriseAsset(app_id="Sourcebook", app_desc="Sourcebook", image_url_mask="", image_url_logo="")
    )
    if not sender.add(url):
        log.error("Entry %d of the setting `alerts` is no Apprise URL.", place)
        return False
    if "overflow=" not in url:  # By default a long message goes whole, and a chat service refuses it.
        for service in sender:
            service.overflow_mode = OverflowMode.SPLIT
    sent = sender.notify(body, " ".join(title.split()), tone, body_format="text", timeout=_SEND_SECONDS)
    if not sent:
        log.error("Entry %d of the setting `alerts` did not take a message. It will be tried again.", place)
    return bool(sent)
