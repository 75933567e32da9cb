import threading
from datetime import timedelta

import pytest
from sqlalchemy import update
from tests.provenance.shelving import shelve

from sourcebook.catalog import Catalog
from sourcebook.catalog.reports import report_of_run
from sourcebook.catalog.tables.library import sources
from sourcebook.crawl.sources import add_source
from sourcebook.ingest.pipeline import admit
from sourcebook.records.base import now
from sourcebook.records.errors import SourcebookError, TransientError
from sourcebook.records.findings import Fetched
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Budget, Request
from sourcebook.records.sources import Source
from sourcebook.research import retrieve, run
from sourcebook.research.retrieve import library
from sourcebook.research.retrieve.calls import Call
from sourcebook.research.run import research
from sourcebook.research.store import load_run, load_trace

RECORDS = [
    {"id": "ferry", "text": "The Skerrow ferry is operated by Tidemark Lines."},
    {"id": "lines", "text": "Tidemark Lines has 370 employees."},
    {"id": "iso", "text": "ISO 13485 was published in 2016.", "tier": "press"},
    {"id": "law", "text": "Dogs must be kept on a lead in parks.", "tier": "authoritative"},
    *({"id": f"note{number}", "text": f"Allotment {number} grows beans and leeks."} for number in range(10)),
]
PLAIN = "Who operates the Skerrow ferry?"
CHAIN = "Who operates the Skerrow ferry, and how many employees does that company have?"


def stages(catalog, run_id):
    return [done.stage for done in load_run(catalog, run_id).done]


def tool_calls(catalog, run_id):
    return [entry for entry in load_trace(catalog, run_id) if entry.kind == "tool"]


def test_a_plain_question_takes_one_round_and_one_call(shelf):
    report = shelf.ask(PLAIN)
    assert report.answer == "Tidemark Lines"
    assert stages(shelf.catalog, report.run_id) == [
        "plan",
        "retrieve_1",
        "read_1",
        "judge_1",
        "write",
        "audit",
        "publish",
    ]
    assert len(tool_calls(shelf.catalog, report.run_id)) == 1


def test_stages_done_twice_give_the_same_report_with_no_repeated_work(shelf):
    catalog = shelf.catalog
    started = run.start(catalog, Request(question=CHAIN), "manual__1")
    audited = run.until_audited(catalog, started.id)
    assert run.until_audited(catalog, started.id) == audited
    assert run.publish(catalog, started.id, *audited) == run.publish(catalog, started.id, *audited)
    assert run.start(catalog, started.request, started.id).coming is None
    assert report_of_run(catalog, started.id).answer.startswith("Tidemark Lines; 370")
    assert len(tool_calls(catalog, started.id)) == 2  # The first hop is frozen once it is settled.


def test_a_stage_that_failed_halfway_keeps_its_finished_sub_questions(shelf, monkeypatch):
    searched, search = [], library.search

    def fail_once(catalog, queries):
        searched.append(queries[0].text)
        if len(searched) == 2:
            raise TransientError("The index is busy.")
        return search(catalog, queries)

    monkeypatch.setattr(library, "search", fail_once)
    request = Request(question=f"{PLAIN} How many employees does Tidemark Lines have?")
    with pytest.raises(TransientError):
        research(shelf.catalog, request, "retried")
    assert load_run(shelf.catalog, "retried").error == "The index is busy."
    assert research(shelf.catalog, request, "retried").answer.startswith("Tidemark Lines; 370")
    assert searched.count(PLAIN) == 1


def test_a_tool_that_hangs_is_left_behind_and_three_failures_end_the_rounds(shelf, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(retrieve, "TOOLS", (lambda _: [Call("slow", None, release.wait)],))
    settings = shelf.catalog.settings
    hasty = Catalog(
        settings.model_copy(update={"research": settings.research.model_copy(update={"tool_seconds": 0.01})})
    )
    report = research(hasty, Request(question=PLAIN))
    release.set()
    assert report.status == "insufficient_evidence"
    assert report.gaps[0].startswith("A source could not be consulted")
    assert "three failures of one kind" in report.notices[-1]


def test_where_authoritative_sources_are_silent_the_next_round_looks_wider(shelf):
    question = "When was ISO 13485 published?"
    plan = Plan(sub_questions=[SubQuestion(id="q1", question=question, query=question, tiers=["authoritative"])])
    report = shelf.ask(question, plan=plan)
    tiers = [call.detail["arguments"]["tiers"] for call in tool_calls(shelf.catalog, report.run_id)]
    assert (report.answer, tiers) == ("2016", [["authoritative"], []])


@pytest.mark.parametrize("budget", [Budget(rounds=1), Budget(tool_calls=1)])
def test_a_spent_budget_is_never_done(shelf, budget):
    report = shelf.ask(CHAIN, budget=budget)
    assert (report.status, report.answer) == ("partial", "Tidemark Lines")
    assert report.gaps[0].startswith("Not looked up before the budget ran out")
    assert "stopped early" in report.notices[0]


def test_an_edited_plan_is_run_in_place_of_the_planners(shelf):
    edited = Plan(sub_questions=[SubQuestion(id="q1", question=PLAIN, query="Skerrow operator")])
    assert shelf.ask("Whose boat is it to Skerrow?", plan=edited).answer == "Tidemark Lines"


def test_a_tag_that_matches_nothing_does_not_look_like_no_answer(shelf):
    assert shelf.ask(PLAIN, "boats").gaps[0].startswith("No document matches boats")


def test_an_empty_library_is_an_error(own_shelf):
    with pytest.raises(SourcebookError, match="sourcebook ingest"):
        own_shelf.ask(PLAIN)


def test_the_report_says_what_is_not_yet_indexed(own_shelf):
    shelve(own_shelf.stock(RECORDS[1:2]).catalog, *RECORDS[:2])
    assert any("still being taken in" in notice for notice in own_shelf.ask(PLAIN).notices)


def test_the_report_says_what_is_overdue_or_not_yet_embedded(own_shelf, tmp_path):
    catalog = own_shelf.stock(RECORDS[1:2]).catalog
    add_source(catalog, Source(name="notices", target=str(tmp_path), every="1d"))
    with catalog.write() as connection:
        connection.execute(update(sources).values(refreshed_at=now() - timedelta(days=10)))
    admit(catalog, "late", [Fetched(locator="/late/ferry.txt", data=RECORDS[0]["text"].encode())])
    report = own_shelf.ask(PLAIN)
    assert report.answer == "Tidemark Lines"
    assert ["notices is 9 days overdue" in report.notices[0], "exact words only: 1" in report.notices[1]] == [
        True,
        True,
    ]
