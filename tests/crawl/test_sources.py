import json
from datetime import timedelta

import pytest
from pydantic import ValidationError
from sqlalchemy import delete, select

from sourcebook.catalog.tables.library import unrated
from sourcebook.crawl.sources import add_source, due_sources, get_source, list_sources, source_for_target
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.sources import Source
from sourcebook.settings import load_settings


@pytest.fixture
def write_settings(catalog, home):
    (home / "docs").mkdir()
    (home / "docs/a.txt").write_text("Opens at nine.")

    def write(text):
        (home / "sourcebook.yaml").write_text(text)
        catalog.settings = load_settings(home)

    return write


def test_edits_of_the_file_take_effect_and_rescore(catalog, crawl, write_settings, home):
    write_settings("sources: [{name: docs, target: docs, every: 6h, tags: 2025}]")
    (source,) = due_sources(catalog)
    assert (source.target, source.every, source.tags) == (str(home / "docs"), timedelta(hours=6), ("2025",))
    crawl(source)
    assert due_sources(catalog) == []
    with catalog.write() as connection:
        connection.execute(delete(unrated))
    write_settings("sources: [{name: docs, target: docs, every: 6h, tier: press}]")
    assert [source.tier for source in due_sources(catalog)] == ["press"]
    with catalog.read() as connection:
        assert len(connection.scalars(select(unrated.c.key)).all()) == 1


def test_a_source_that_leaves_the_file_stops_but_keeps_its_documents(catalog, crawl, write_settings):
    write_settings("sources: [{name: docs, target: docs}]")
    crawl(get_source(catalog, "docs"))
    write_settings("")
    docs, _ = list_sources(catalog)
    assert (docs.documents, docs.due_at, docs.managed_by) == (1, None, "catalog")
    assert "no longer in sourcebook.yaml" in docs.problem


def test_a_process_with_older_settings_does_not_undo_an_edit(catalog, write_settings):
    older = catalog.settings
    write_settings("sources: [{name: docs, target: docs}]")
    before = list_sources(catalog)
    catalog.settings = older
    assert list_sources(catalog) == before


def test_a_source_of_the_file_is_read_only_elsewhere(catalog, write_settings, home):
    write_settings("sources: [{name: docs, target: docs}]")
    with pytest.raises(UsageError, match="change it there"):
        add_source(catalog, Source(name="docs", target=str(home)), replace=True)
    assert source_for_target(catalog, f"{home}/docs/").name == "docs"
    with pytest.raises(UsageError, match="change it there"):
        source_for_target(catalog, f"{home}/docs", tier="blog")


def test_a_second_ingest_of_a_target_keeps_what_the_first_one_set(catalog):
    source_for_target(catalog, "HTTP://127.0.0.1:1/a?utm_source=x", tier="press", depth=2)
    again = source_for_target(catalog, "http://127.0.0.1:1/a", tags=["t"])
    assert (again.tier, again.depth, again.tags, again.every) == ("press", 2, ("t",), None)
    with pytest.raises(NotFoundError, match="https://"):
        source_for_target(catalog, "example.org/news")


def test_the_list_tells_how_the_last_visit_went(catalog, crawl, serve):
    site = serve({"/": '<a href="/down">a</a> <a href="mailto:a@example.org">b</a>', "/down": (500, {}, "")})
    crawl(site.url, depth=1)
    _, standing = list_sources(catalog)
    assert standing.skipped == {"failed": 1, "not an HTTP address": 1} and "/down" in standing.problem
    assert standing.refreshed_at is None and standing.due_at > standing.visited_at


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"every": 6}, "no unit"),
        ({"every": "soon"}, "no interval"),
        ({"selector": "div["}, "no CSS selector"),
        ({"target": "https://me:secret@example.org/"}, "crawl.credentials"),
    ],
)
def test_a_wrong_field_is_named(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        Source(**{"name": "a", "target": "b"} | fields)


def test_the_commands_add_list_and_remove(cli, tmp_path):
    cli("sources", "add", tmp_path, "--name", "docs", "--every", "2h", "--tag", "a", "--exclude", "old")
    docs, inbox = (standing["source"] for standing in json.loads(cli("sources", "list", "--json").stdout)["sources"])
    assert (docs["every"], docs["tags"], docs["exclude"], inbox["name"]) == ("PT2H", ["a"], ["old"], "inbox")
    assert "Removed docs" in cli("sources", "remove", "docs").stdout


def test_the_refresh_command_reads_what_is_due_and_then_what_is_named(cli, tmp_path):
    (folder := tmp_path / "docs").mkdir()
    (folder / "a.txt").write_text("Opens at nine.")
    (folder / "b.txt").write_text("")
    cli("sources", "add", folder, "--name", "docs")
    shown = cli("sources", "refresh", status=3).stdout
    assert "1 added" in shown and "b.txt: the file is empty" in shown
    assert "No source is due" in cli("sources", "refresh").stdout
    folder.rename(tmp_path / "unmounted")
    (standing,) = json.loads(cli("sources", "refresh", "docs", "--json", status=1).stdout)["sources"]
    assert standing["documents"] == 1 and "not mounted" in standing["problem"]


def test_settings_that_were_pasted_from_a_web_page_are_read(tmp_path):
    written = "sources:\n  - name: a\n    target: docs\n    tier: AUTHORITATIVE\n"
    (tmp_path / "sourcebook.yaml").write_text(written.replace(" ", "\u00a0"), encoding="utf-8")
    assert [(source.name, source.tier) for source in load_settings(tmp_path).sources] == [("a", "authoritative")]
