"""What a restore brings back beside the catalog, and what it must not."""

import shutil

import pytest

from sourcebook.catalog import Catalog
from sourcebook.catalog.access import list_people, set_groups, set_roles
from sourcebook.catalog.library import find_document, list_documents
from sourcebook.catalog.readers import reading_as
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.restrictions import list_restrictions, restrict
from sourcebook.catalog.tables.library import documents
from sourcebook.crawl.inbox import inbox_source
from sourcebook.crawl.sources import reconcile
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.pipeline import process
from sourcebook.orchestration.logins import add_login, logins
from sourcebook.orchestration.purge import purge
from sourcebook.provenance.curation import override
from sourcebook.quality.backup import back_up, restore
from sourcebook.records.access import OWNER
from sourcebook.records.metadata import Metadata
from sourcebook.records.reports import Request
from sourcebook.research.run import research
from sourcebook.settings import load_settings

MEMO = "The Zephyr merger closes on 9 May 2025."


@pytest.fixture
def catalog(home):
    (home / "sourcebook.yaml").write_text("crawl: {settle: 0}\ngraph: {ner: false}")
    (home / "inbox").mkdir()
    return Catalog(load_settings(home))


@pytest.fixture
def backups(tmp_path):
    (folder := tmp_path / "backups").mkdir()
    return folder


def read_inbox(catalog, **texts):
    for name, text in texts.items():
        (catalog.settings.inbox / f"{name}.txt").write_text(text)
    reconcile(catalog)
    refresh(catalog, inbox_source(catalog.settings))
    process(catalog)
    return {profile.document.rpartition("/")[2]: profile for profile in list_documents(catalog)[0]}


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_inbox_comes_back_and_its_files_are_the_same_documents_at_the_new_place(catalog, backups, tmp_path):
    inbox = catalog.settings.inbox
    (inbox / "broken.pdf").write_bytes(b"%PDF- cut short")
    key = read_inbox(catalog, ferry="The ferry leaves at noon.")["ferry.txt"].key
    override(catalog, key, Metadata(tier="press"))
    (inbox / "港口").mkdir()
    (inbox / "港口/waiting.txt").write_text("Bikes ride free.")
    (inbox / "港口/waiting.txt.meta.yaml").write_text("tags: [fares]")
    held = files(inbox)
    (tmp_path / "outside.txt").write_text("Not the library's.")
    (inbox / "link.txt").symlink_to(tmp_path / "outside.txt")
    with (inbox / "half.txt").open("w"):
        assert back_up(catalog, backups / "monday.zip").unread == (f"{inbox}/half.txt is still being written.",)

    restored = restore(tmp_path / "restored", backups / "monday.zip")
    assert files(restored.settings.inbox) == held
    found = read_inbox(restored)
    assert len(list_documents(restored)[0]) == 2
    assert (found["ferry.txt"].key, found["ferry.txt"].tier, found["waiting.txt"].tags) == (key, "press", ("fares",))


def test_a_restore_keeps_nothing_of_a_document_that_was_purged_since(catalog, home, backups, cli, monkeypatch):
    key = read_inbox(catalog, memo=MEMO, ferry="The ferry leaves at noon.")["memo.txt"].key
    report = research(catalog, Request(question="When does the merger close?"))
    assert "Zephyr" in report.evidence[0].quote
    back_up(catalog, backups / "monday.zip")
    purge(catalog, key)
    purge(catalog, read_inbox(catalog, later="Zephyr pays in cash.")["later.txt"].key)
    shutil.rmtree(home)

    monkeypatch.setenv("SOURCEBOOK_HOME", str(new := home.with_name("new")))
    told = cli("restore", backups / "monday.zip").stdout
    assert [name for name, data in files(new).items() if b"Zephyr" in data] == []
    assert "memo.txt" in told
    restored = Catalog(load_settings(new))
    assert load_report(restored, report.report_id).evidence[0].purged
    assert set(read_inbox(restored, memo=MEMO, later="Zephyr pays in cash.")) == {"ferry.txt"}


def test_a_purge_is_known_from_the_home_or_a_newer_backup_but_not_from_another_library(catalog, backups, tmp_path, cli):
    def is_restored(name):
        return bool(list_documents(restore(tmp_path / name, away / "monday.zip"))[0])

    memo = read_inbox(catalog, memo=MEMO)["memo.txt"]
    back_up(catalog, backups / "monday.zip")
    away = backups.rename(tmp_path / "away")
    purge(catalog, find_document(catalog, memo.document))
    assert not is_restored("the home knows")

    back_up(catalog, tmp_path / "tuesday.zip")
    gone = catalog.settings.home.rename(tmp_path / "gone")
    assert is_restored("nothing knows")
    (tmp_path / "tuesday.zip").rename(away / "tuesday.zip")
    assert not is_restored("the newer backup knows")

    gone.rename(catalog.settings.home)
    cli("purge", memo.document, "--readmit")
    assert is_restored("readmitted")

    (away / "tuesday.zip").unlink()
    catalog.engine.dispose()
    catalog.settings.home.rename(gone)
    other = Catalog(load_settings(catalog.settings.home))  # At the same path, as on two clusters.
    with other.write() as connection:
        row = {"key": memo.key, "locator": memo.document, "name": "memo"}
        connection.execute(documents.insert().values(row))
    purge(other, memo.key)
    back_up(other, away / "other.zip")
    assert is_restored("another library")


@pytest.mark.parametrize("take_over", [False, True])
def test_a_purge_in_a_restored_home_counts_for_the_original_only_if_it_took_over(catalog, backups, tmp_path, take_over):
    key = read_inbox(catalog, memo=MEMO)["memo.txt"].key
    back_up(catalog, backups / "monday.zip")
    second = restore(tmp_path / "second", backups / "monday.zip", take_over=take_over)
    purge(second, key)
    back_up(second, backups / "second.zip")
    assert len(list_documents(restore(tmp_path / "third", backups / "monday.zip"))[0]) == (0 if take_over else 1)


def test_a_restore_gives_back_no_access_that_was_withdrawn_since(catalog, home, backups, tmp_path, cli):
    catalog = Catalog(catalog.settings, OWNER)
    (catalog.settings.inbox / "memo.txt.meta.yaml").write_text("tags: [board]")
    read_inbox(catalog, memo=MEMO)
    for name in ("ann", "bob", "cy", "di"):
        set_roles(catalog, name, ["analyst", "curator"])
        set_groups(catalog, name, ["staff"])
        add_login(catalog.settings, name, "viewer")
    restrict(catalog, "pay", ["ann"])
    before = logins(catalog.settings)
    back_up(catalog, backups / "monday.zip")
    cli("people", "remove", "bob")
    cli("people", "remove", "cy")
    cli("people", "add", "cy", "--role", "analyst")  # Another person.
    cli("people", "add", "ann", "--role", "analyst", "--role", "engineer")
    cli("tags", "open", "pay")
    cli("tags", "restrict", "board", "--person", "ann")
    shutil.rmtree(home)

    told = []
    restored = restore(tmp_path / "restored", backups / "monday.zip", tell=told.append)
    assert {each.name: each.roles for each in list_people(restored)} == {
        "ann": ("analyst",),
        "di": ("analyst", "curator"),
    }
    assert {rule.tag: rule.people for rule in list_restrictions(restored)} == {"board": ("ann",), "pay": ("ann",)}
    for name, count in (("ann", 1), ("di", 0)):
        with reading_as(name):
            assert len(list_documents(restored)[0]) == count
    after = logins(restored.settings)
    assert "bob" not in after and {name for name in after if after[name] != before[name]} == {"cy"}
    assert all(any(word in line for line in told) for word in ("curator from ann", "bob", "cy", "board"))
