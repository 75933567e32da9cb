import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update
from tests.provenance.shelving import shelve

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import sources
from sourcebook.crawl.sources import add_source
from sourcebook.ingest.pipeline import admit
from sourcebook.records.base import now
from sourcebook.records.errors import SourcebookError, TransientError
from sourcebook.records.findings import Fetched
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Budget, Request
from sourcebook.records.runs import STAGES
from sourcebook.records.sources import Source
from sourcebook.research import retrieval
from sourcebook.research.run import advance
from sourcebook.research.run import research
from sourcebook.research.run import stage_output
from sourcebook.research.run import start
from sourcebook.research.store import load_run
from sourcebook.research.store import load_trace
from sourcebook.catalog.reports import report_of_run
from sourcebook.research.tools.library import SEARCH

RECORDS = [
    {"id": "ferry", "text": "The Skerrow ferry is operated by Tidemark Lines."},
    {"id": "lines", "text": "Tidemark Lines has 370 employees."},
    {"id": "iso", "text": "ISO 13485 was published in 2016.", "tier": "press"},
    {"id": "law", "text": "Dogs must be kept on a lead in parks.", "tier": "authoritative"},
    *({"id": f"note{number}", "text": f"Allotment {number} grows beans and leeks."} for number in range(10)),
]
PLAIN = "Who operates the Skerrow ferry?"
CHAIN = "How many employees does the operator of the Skerrow ferry have?"


def stages(catalog, run_id):
    return [done.stage for done in load_run(catalog, run_id).done]


def tool_calls(catalog, run_id):
    return [entry for entry in load_trace(catalog, run_id) if entry.kind == "tool"]


def test_a_plain_question_takes_one_round_and_one_call(shelf):
    report = shelf.ask(PLAIN)
    assert report.answer == "Tidemark Lines"
    assert stages(shelf.catalog, report.run_id) == [*STAGES[:4], *STAGES[-4:]]
    assert len(tool_calls(shelf.catalog, report.run_id)) == 1


def test_stage_by_stage_and_twice_over_gives_the_same_report_with_no_repeated_work(shelf):
    start(shelf.catalog, Request(question=CHAIN), "manual__1")
    for stage in STAGES:
        run = advance(shelf.catalog, "manual__1", stage)
        assert advance(shelf.catalog, "manual__1", stage) == run == start(shelf.catalog, run.request, "manual__1")
    assert next_stage(run) is None
    assert report_of_run(shelf.catalog, "manual__1").answer == "370"
    assert len(tool_calls(shelf.catalog, "manual__1")) == 2  # The first hop is frozen once it is verified.
    assert stage_output(run, "verify_2")["parts"][1]["evidence"][0]["quote"] == "Tidemark Lines has 370 employees."


def test_a_stage_that_failed_halfway_takes_its_calls_from_the_cache(shelf, monkeypatch):
    searched = []

    def search_once(catalog, arguments):
        searched.append(arguments.query.text)
        if len(searched) == 2:
            raise TransientError("The index is busy.")
        return SEARCH.run(catalog, arguments)

    monkeypatch.setattr(retrieval, "TOOLS", (replace(SEARCH, run=search_once),))
    request = Request(question=f"{PLAIN} How many employees does Tidemark Lines have?")
    with pytest.raises(TransientError):
        research(shelf.catalog, request, "retried")
    assert load_run(shelf.catalog, "retried").error == "The index is busy."
    assert research(shelf.catalog, request, "retried").answer == "Tidemark Lines; 370"
    assert searched.count(PLAIN) == 1
    assert [call.detail["cached"] for call in tool_calls(shelf.catalog, "retried")] == [True, False]


def test_a_tool_that_hangs_is_left_behind_and_three_failures_end_the_rounds(shelf, monkeypatch):
    release = threading.Event()
    hanging = replace(SEARCH, name="slow", essential=False, run=lambda *_: release.wait())
    monkeypatch.setattr(retrieval, "TOOLS", (hanging,))
    settings = shelf.catalog.settings
    hasty = Catalog(
        settings.model_copy(update={"research": settings.research.model_copy(update={"tool_seconds": 0.01})})
    )
    report = research(hasty, Request(question=PLAIN))
    release.set()
    assert report.status == "insufficient_evidence"
    assert report.gaps[0].startswith("A source could not be consulted")
    assert "three failures of one kind" in report.notices[-1]


def test_an_open_sub_question_is_rewritten_until_nothing_new_comes(shelf):
    run = load_run(shelf.catalog, shelf.ask("What is the ticket price of the Skerrow ferry?").run_id)
    assert len({sub.query for sub in run.parts[0].tried}) == 2
    assert (run.parts[0].verdict.state, run.stopped) == ("unavailable", "no new evidence")


def test_where_authoritative_sources_are_silent_the_next_round_looks_wider(shelf):
    report = shelf.ask("When was ISO 13485 published?")
    assert report.answer == "2016"
    assert [sub.tiers for sub in load_run(shelf.catalog, report.run_id).parts[0].tried] == [("authoritative",), ()]


@pytest.mark.parametrize("budget", [Budget(rounds=1), Budget(tool_calls=1)])
def test_a_spent_budget_is_never_done(shelf, budget):
    report = shelf.ask("Who operates the Skerrow ferry, and how many employees does that company have?", budget=budget)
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
    assert "exact_match" in [call.name for call in tool_calls(catalog, report.run_id)]
