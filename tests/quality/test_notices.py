from apprise.plugins.custom_json import NotifyJSON
from tests.quality.receivers import webhook

from sourcebook.catalog import Catalog
from sourcebook.quality.notices import notify


def test_a_message_over_a_service_s_limit_arrives_whole_in_parts(catalog, monkeypatch):
    monkeypatch.setattr(NotifyJSON, "body_maxlen", 2000)  # Discord's.
    lines = [f"2025-01-05  Notice number {number}" for number in range(200)]
    with webhook() as hook:
        sender = Catalog(catalog.settings.model_copy(update={"alerts": (hook.url,)}))
        assert notify(sender, "digest", "The week", "\n".join(lines))
    parts = [message["message"] for message in hook.messages]
    assert max(map(len, parts)) <= 2000
    assert [line for part in parts for line in part.splitlines() if line] == lines
