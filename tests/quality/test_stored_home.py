import sqlite3
from contextlib import closing

import pytest
from tests.quality.stored_home import DOCUMENT, DUMP, EDITIONS, RUN

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_profiles, find_document, version_text
from sourcebook.catalog.reports import report_of_run
from sourcebook.index.search import search
from sourcebook.ingest.pipeline import process
from sourcebook.learning.lessons import list_lessons
from sourcebook.learning.marks import withdraw_mark
from sourcebook.learning.memory import list_memories
from sourcebook.learning.opinions import list_weights
from sourcebook.learning.watches import list_watches
from sourcebook.quality.inspection import inspect
from sourcebook.records.errors import SourcebookError
from sourcebook.records.hits import Query
from sourcebook.reports.recheck import recheck
from sourcebook.reports.render import as_text
from sourcebook.reports.review import decide, open_reviews
from sourcebook.research.run import research
from sourcebook.research.store import load_run, load_trace
from sourcebook.settings import load_settings


def lay_out(folder, more="", dump=DUMP):
    with closing(sqlite3.connect(folder / "catalog.db")) as database:
        database.executescript(dump.read_text(encoding="utf-8") + more)
    return load_settings(folder)


def test_a_home_of_the_first_release_opens_with_its_versions_and_a_checkable_report(tmp_path):
    catalog = Catalog(lay_out(tmp_path))
    for edition in EDITIONS:
        catalog.blobs.put(edition)
    old, new = document_profiles(catalog, find_document(catalog, DOCUMENT))
    assert tuple(version_text(catalog, profile.version).strip().encode() for profile in (old, new)) == EDITIONS

    report = report_of_run(catalog, RUN)
    checked = recheck(catalog, report)
    assert "18:00" in report.answer and load_trace(catalog, RUN)
    assert checked.verified and checked.evidence[0].current_version == new.version

    process(catalog)
    assert [hit.version for hit in search(catalog, [Query(text="reading room", rerank=0)])[0]] == [new.version]
    assert inspect(catalog).passed


def test_the_first_releases_reviews_watches_ratings_and_lessons_carry_on(tmp_path):
    """The first release wrote this dump. Never write it again: its age is what it tests."""
    catalog = Catalog(lay_out(tmp_path, dump=DUMP.with_name("stored_research.sql")))
    process(catalog)
    for run in ("conflict", "chain", "rated"):
        report = report_of_run(catalog, run)
        assert recheck(catalog, report).verified and report.answer and report.question in as_text(report)
        assert load_run(catalog, run).plan.sub_questions
    [review] = open_reviews(catalog)
    [_, second] = review.conflict.sides
    revised = decide(catalog, review.conflict.id, second.evidence[0], "analyst")
    assert (revised.status, revised.answer) == ("answered", second.answer)

    withdraw_mark(catalog, report_of_run(catalog, "rated").report_id, "analyst")
    assert [memory.kind for memory in list_memories(catalog)[0]] == ["conflict"]

    [watch], _ = list_watches(catalog)
    assert watch.position.answer == "Tidemark Lines"
    assert research(catalog, load_run(catalog, "unfinished").request, "unfinished").answer == "Tidemark Lines"
    assert [(weight.source, weight.kind) for weight in list_weights(catalog)] == [("Lines", "fact")]
    lessons = [(each.kind, each.change, each.state, each.enabled) for each in list_lessons(catalog)]
    assert lessons == [("fact", "exact_match", "rule", True), ("fact", "by_subject", "hint", False)]


def test_a_home_of_a_newer_release_is_refused(tmp_path):
    with pytest.raises(SourcebookError, match="written by a newer Sourcebook"):
        Catalog(lay_out(tmp_path, "UPDATE catalog_revision SET version_num = '9999';"))
