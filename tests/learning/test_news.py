import pytest
import yaml
from tests.diff.test_comparing import NEW, OLD
from tests.quality.receivers import webhook

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import find_document
from sourcebook.diff.sides import compare
from sourcebook.ingest import purging
from sourcebook.ingest.pipeline import ingest
from sourcebook.learning.digest import as_text, make_digest
from sourcebook.learning.subscriptions import follow_subscriptions, list_subscriptions, watch_document, watch_source
from sourcebook.learning.watches import remove_watch
from sourcebook.records.base import now
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.reports import Request
from sourcebook.research.run import research
from sourcebook.settings import load_settings

RULES = {"id": "rules", "title": "Skerry Harbour Rules", "text": OLD}
TIDES = {"id": "tides", "text": "Spring tides follow the full moon."}


@pytest.fixture
def hook(home):
    with webhook() as listening:
        (home / "sourcebook.yaml").write_text(yaml.safe_dump({"alerts": [listening.url]}))
        yield listening


def test_a_refresh_names_what_changed_and_the_digest_gives_clauses_and_answers(catalog, add_records, monkeypatch):
    with monkeypatch.context() as earlier:
        long_ago = now().replace(year=2020, day=1)
        earlier.setattr("sourcebook.ingest.intake.now", lambda: long_ago)
        assert add_records(RULES, TIDES).changed_documents == ()
    with pytest.raises(UsageError, match="no earlier version"):
        compare(catalog, None, "rules")
    fee = research(catalog, Request(question="How much is the mooring fee for each night?"))
    research(catalog, Request(question="Who keeps a register of moorings?"))
    outcome = add_records({**RULES, "text": NEW})
    assert (outcome.changed_documents, outcome.retired_documents) == (("rules",), ("tides",))
    assert add_records({**RULES, "text": NEW}).changed_documents == ()
    assert compare(catalog, None, "rules").diff == compare(catalog, "rules@1", "rules@2").diff

    digest = make_digest(catalog)
    [changed] = digest.sections["changed"].documents
    assert [answer.report for answer in changed.revision.answers] == [fee.report_id]
    assert "£[-12-]{+15+}" in as_text(digest)


def test_a_watched_document_tells_once_of_a_new_version_and_of_its_replacement(hook, catalog, add_records):
    old = {**RULES, "text": f"Title: Harbour rules\nPEP: 101\nCreated: 2020-01-01\n\n{OLD}"}
    add_records(old, TIDES)
    watch_id = watch_document(catalog, "rules", "one")
    add_records(old, {**TIDES, "text": "Neap tides follow the half moon."})
    assert follow_subscriptions(catalog) == 0

    edited = {**old, "text": old["text"].replace("£12", "£13")}
    add_records(edited)
    hook.down = True
    assert follow_subscriptions(catalog) == 1
    hook.down = False
    assert (follow_subscriptions(catalog), follow_subscriptions(catalog)) == (0, 0)
    [told] = hook.messages
    assert "£[-12-]{+13+}" in told["message"]

    add_records(
        edited, {"id": "next", "text": f"Title: Port rules\nPEP: 102\nReplaces: 101\nCreated: 2024-01-01\n\n{NEW}"}
    )
    follow_subscriptions(catalog)
    assert "Replaced: " in hook.messages[1]["message"] and "£[-13-]{+15+}" in hook.messages[1]["message"]
    assert compare(catalog, None, "next").old.about.document == "rules"

    key = find_document(catalog, "rules")
    purging.withdraw(catalog, key)
    assert list_subscriptions(catalog)[0].news == ()
    remove_watch(catalog, watch_id)
    assert list_subscriptions(catalog) == []


def test_a_watched_source_tells_of_added_and_removed_documents(hook, home, tmp_path, cli):
    folder = tmp_path / "notices"
    folder.mkdir()
    for name in ("ferry", "tides"):
        (folder / f"{name}.txt").write_text(f"A notice about the {name}.")
    catalog = Catalog(load_settings(home))
    ingest(catalog, [str(folder)])
    with pytest.raises(NotFoundError):
        watch_source(catalog, "nowhere", "one")
    cli("watch", "--source", folder)
    (folder / "tides.txt").unlink()
    (folder / "fuel.txt").write_text("Diesel is sold at the north quay.")
    ingest(catalog, [str(folder)])
    assert follow_subscriptions(catalog) == 2
    [told] = hook.messages
    assert f"Added: {folder}/fuel.txt" in told["message"] and f"Removed: {folder}/tides.txt" in told["message"]
    assert "Removed: " in cli("watches", "list").stdout
