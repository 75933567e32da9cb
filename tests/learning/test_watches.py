from datetime import date, timedelta

import pytest
import yaml
from sqlalchemy import update
from tests.quality.receivers import webhook

from sourcebook.catalog import Catalog
from sourcebook.catalog.reports import list_reports
from sourcebook.catalog.tables.learning import watches
from sourcebook.learning import digest
from sourcebook.learning.differences import differences
from sourcebook.learning.flags import flag_reports
from sourcebook.learning.following import follow_all
from sourcebook.learning.watches import add_watch, load_watch
from sourcebook.records.base import now
from sourcebook.records.reports import Report
from sourcebook.reports.review import decide, open_reviews
from sourcebook.settings import load_settings

QUESTION = "When does the Skerry reading room close?"
OFFICE = {"publisher": "Skerry Council", "tier": "authoritative", "title": "Reading room hours"}
OLD = {**OFFICE, "id": "old", "published": "2024-01-05", "text": "The Skerry reading room closes at 17:00."}
NEW = {**OFFICE, "id": "new", "published": "2025-01-05", "text": "The Skerry reading room now closes at 19:00."}
UNRELATED = {"id": "gulls", "text": "Herring gulls lay three eggs in May."}


@pytest.fixture
def hook(home):
    with webhook() as listening:
        (home / "sourcebook.yaml").write_text(yaml.safe_dump({"alerts": [listening.url], "learning": {"digest": True}}))
        yield listening


def test_only_a_changed_answer_is_told_and_only_once(hook, own_shelf):
    catalog = own_shelf.stock([OLD]).catalog
    key = add_watch(catalog, QUESTION, (), "one")
    assert follow_all(catalog) == 0
    reprint = {"id": "reprint", "tier": "press", "text": "The Skerry reading room closes at 5 pm."}
    for records in ([OLD, UNRELATED], [OLD, UNRELATED, reprint]):
        own_shelf.stock(records)
        assert follow_all(catalog) == 0
    assert hook.messages == []

    own_shelf.stock([OLD, UNRELATED, NEW])
    hook.down = True
    assert follow_all(catalog) == 1
    hook.down = False
    assert (follow_all(catalog), follow_all(catalog)) == (0, 0)
    [told] = hook.messages
    assert OLD["text"] in told["message"] and NEW["text"] in told["message"]
    [change] = load_watch(catalog, key).changes
    assert (change.before.answer, change.after.answer, change.delivered) == ("17:00", "19:00", True)


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("at 6 pm", "18:00", False),
        ("A permit", "a permit", False),
        ("before 18:00", "after 18:00", True),
        ("over 18", "under 18", True),
        ("visitors may sign in", "visitors must sign in", True),
        ("Gate A", "Gate D", True),
    ],
)
def test_a_small_word_can_change_an_answer_and_spelling_cannot(old, new, differs):
    before, after = (Report.model_construct(status="answered", answer=answer) for answer in (old, new))
    assert bool(differences(before, after)) == differs


def test_a_settled_conflict_is_not_told_again_but_a_new_rival_is(hook, own_shelf):
    rival = {**OLD, "id": "rival", "publisher": "Island Trust", "text": "The Skerry reading room closes at 19:00."}
    catalog = own_shelf.stock([OLD, rival]).catalog
    key = add_watch(catalog, QUESTION, (), "one")
    follow_all(catalog)
    [review] = open_reviews(catalog)
    decide(catalog, review.conflict.id, review.conflict.sides[0].evidence[0], "one")
    with catalog.write() as connection:
        connection.execute(update(watches).values(asked_on=date.today() - timedelta(days=1)))
    assert (follow_all(catalog), hook.messages, open_reviews(catalog)) == (0, [], [])
    assert load_watch(catalog, key).position.status == "answered"

    third = {**OLD, "id": "third", "publisher": "Readers' Guild", "text": "The Skerry reading room closes at 21:00."}
    own_shelf.stock([OLD, rival, third])
    assert (follow_all(catalog), len(hook.messages)) == (1, 1)
    [change] = load_watch(catalog, key).changes
    assert (change.before.status, change.after.status) == ("answered", "conflict")


def test_a_stored_report_is_flagged_while_its_evidence_is_changed(own_shelf):
    catalog = own_shelf.stock([OLD, UNRELATED]).catalog
    report = own_shelf.ask(QUESTION)
    own_shelf.ask("How many eggs do herring gulls lay?")

    def flagged(*records):
        own_shelf.stock(records)
        flag_reports(catalog)
        return [summary.report_id for summary in list_reports(catalog, only_changed=True)[0]]

    assert flagged({**OLD, "text": f"{OLD['text']} Dogs may wait outside."}, UNRELATED) == []
    assert flagged({**OLD, "text": NEW["text"]}, UNRELATED) == [report.report_id]
    assert flagged(OLD, UNRELATED) == []
    assert flagged(UNRELATED) == [report.report_id]


def test_the_digest_lists_a_week_s_news_once_and_only_when_asked_for(hook, own_shelf, home, monkeypatch):
    soon = {**NEW, "title": "New hours", "effective": date.today() + timedelta(days=20)}
    own_shelf.stock([OLD, UNRELATED], undated_since=None).stock([OLD, soon])
    listed = {
        name: [d.document for d in s.documents] for name, s in digest.make_digest(own_shelf.catalog).sections.items()
    }
    assert {name: sorted(names) for name, names in listed.items()} == {
        "added": ["gulls", "new", "old"],
        "changed": [],
        "removed": ["gulls"],
        "soon_effective": ["new"],
    }

    next_week = now() + timedelta(days=7)
    monkeypatch.setattr(digest, "now", lambda: next_week)
    monkeypatch.setenv("SOURCEBOOK_LEARNING__DIGEST", "false")
    digest.send_digest(Catalog(load_settings(home)))
    assert hook.messages == []
    for _ in range(2):
        digest.send_digest(own_shelf.catalog)
    [sent] = hook.messages
    assert "Soon effective: 1" in sent["message"] and "New hours" in sent["message"]


def test_the_commands(own_shelf, cli):
    own_shelf.stock([OLD])
    assert "17:00" in cli("watch", QUESTION).stdout
    own_shelf.stock([OLD, NEW])
    assert "new answer: 1" in cli("learning", "run").stdout
    listed = cli("watches", "list").stdout
    assert "Before: 17:00" in listed and "Now: 19:00" in listed
    cli("watches", "remove", listed.split()[0])
    assert "nobody is there to clarify" in cli("watch", "When does it close?", status=2).stderr


def test_the_digest_tells_a_change_to_a_document_that_came_in_the_same_week(own_shelf):
    for fee in (40, 55):
        own_shelf.stock([{"id": "fees", "text": f"The mooring fee is {fee} euros a night."}], undated_since=None)
    assert "[-40-]{+55+}" in digest.as_text(digest.make_digest(own_shelf.catalog))
