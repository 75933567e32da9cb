from datetime import timedelta

import pytest
from sqlalchemy import update
from tests.quality.receivers import webhook

from sourcebook.catalog.library import find_document
from sourcebook.catalog.tables.library import versions
from sourcebook.learning.watches import list_watches
from sourcebook.records.base import now
from sourcebook.records.errors import NotFoundError

pytestmark = pytest.mark.airflow

RULES = """---
title: Tolmouth Pool Rules
publisher: Tolmouth Council
published: 2023-02-01
---
Article 1. Swimmers must shower first.

Article 2. A ticket for the Tolmouth pool costs £3.
"""
AMENDMENT = """---
title: Amendment to the Tolmouth Pool Rules
publisher: Tolmouth Council
published: 2024-02-01
---
Article 2 of the Tolmouth Pool Rules is amended to read: "A ticket for the Tolmouth pool costs £5."
"""


def test_an_amendment_in_the_inbox_notifies_once_an_unrelated_file_does_not_and_the_digest_comes(running):
    catalog, airflow = running.catalog, running.airflow

    def drop(name, text):
        file = catalog.settings.inbox / name
        file.write_text(text)

        def arrived():
            try:
                return find_document(catalog, str(file))
            except NotFoundError:
                return None

        running.wait_for(arrived, name)
        for dag in ("crawl_sources", "process_documents"):
            running.wait_for(lambda dag=dag: not airflow.unfinished_runs(dag), dag)

    def told():
        return [message["message"] for message in hook.messages if "Tolmouth" in message["title"]]

    with webhook() as hook, running.settings(alerts=[hook.url], learning={"digest": True}):
        drop("pool rules.md", RULES)
        assert "£3" in running.cli("watch", "How much does a ticket for the Tolmouth pool cost?").stdout
        drop("gulls.md", "Herring gulls lay three eggs in May.")
        gulls = versions.c.key == find_document(catalog, str(catalog.settings.inbox / "gulls.md"))
        with catalog.write() as connection:
            connection.execute(update(versions).where(gulls).values(fetched_at=now() - timedelta(days=7)))
        assert running.finish("learn", airflow.trigger("learn")) == "success"
        assert told() == []

        drop("pool amendment.md", AMENDMENT)
        running.wait_for(told, "the notice")
        assert running.finish("learn", airflow.trigger("learn")) == "success"
        [message] = told()
    [digest] = [message["message"] for message in hook.messages if "the week of" in message["title"]]
    assert "gulls" in digest
    assert "costs £3" in message and "costs £5" in message
    [watch], _ = list_watches(catalog)
    running.cli("watches", "remove", watch.id)
