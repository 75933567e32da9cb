import os
import shutil
import time
import zipfile
from datetime import date, timedelta

import pytest
from tests.parse.packages import zipped
from tests.provenance.shelving import profile_of, take_in

from sourcebook.catalog.library import document_profiles, find_document, version_text
from sourcebook.crawl.inbox import inbox_is_waiting
from sourcebook.crawl.sources import get_source, source_for_target
from sourcebook.index.search import search
from sourcebook.ingest import purging
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.history import history
from sourcebook.ingest.lifecycle import remove_source
from sourcebook.ingest.parsing import parse_pending
from sourcebook.ingest.pipeline import ingest, process
from sourcebook.ingest.reparsing import queue_outdated
from sourcebook.records.hits import Query
from sourcebook.settings.crawl import CrawlSettings

HOURS = "# Hours\n\nThe reading room closes at 18:00.\n\n# Fees\n\nA day pass costs 4 euros.\n"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "notices"
    folder.mkdir()
    (folder / "hours.md").write_text(HOURS)
    (folder / "parking.txt").write_text("Visitors park behind the north gate.")
    return folder


def counts(outcome):
    names = ("added", "changed", "unchanged", "moved", "retired", "refused")
    return {name: getattr(outcome, name) for name in names if getattr(outcome, name)}


def found(catalog, text, **filters):
    return " ".join(hit.text for hit in search(catalog, [Query(text=text, rerank=0, **filters)])[0])


def test_a_second_ingest_embeds_nothing(catalog, folder):
    first, second = (ingest(catalog, [str(folder)]) for _ in range(2))
    assert (counts(first), counts(second)) == ({"added": 2}, {"unchanged": 2})
    assert first.embedded > 0
    assert second.embedded == 0


def test_one_changed_number_is_a_new_version_and_the_old_one_stays(catalog, folder):
    ingest(catalog, [str(folder)])
    (folder / "hours.md").write_text(HOURS.replace("18:00", "20:00"))
    outcome = ingest(catalog, [str(folder)])
    assert (counts(outcome), outcome.embedded) == ({"changed": 1, "unchanged": 1}, 1)
    old, new = history(catalog, find_document(catalog, str(folder / "hours.md")))
    assert "18:00" in version_text(catalog, old.version)
    assert [change.after for change in new.changes] == ["The reading room closes at 20:00."]
    assert "20:00" in found(catalog, "reading room")
    assert "18:00" not in found(catalog, "reading room")


def test_a_moved_file_keeps_its_identity(catalog, folder):
    ingest(catalog, [str(folder)])
    key = find_document(catalog, str(folder / "hours.md"))
    (folder / "hours.md").rename(folder / "opening.md")
    assert counts(ingest(catalog, [str(folder)])) == {"moved": 1, "unchanged": 1}
    assert find_document(catalog, str(folder / "opening.md")) == key
    assert [profile.document for profile in document_profiles(catalog, key)] == [str(folder / "opening.md")]


def test_a_file_that_two_sources_hold_survives_its_move(catalog, folder):
    (inner := folder / "inner").mkdir()
    (folder / "hours.md").rename(inner / "hours.md")
    for target in (folder, inner):
        take_in(catalog, target)
    (inner / "hours.md").rename(inner / "opening.md")
    for target in (folder, inner):
        take_in(catalog, target)
    assert profile_of(catalog, str(inner / "opening.md")).current


def test_a_deleted_file_is_found_only_as_of_a_day_before_it_went_and_can_return(catalog, folder):
    ingest(catalog, [str(folder)])
    (folder / "hours.md").unlink()
    assert counts(ingest(catalog, [str(folder)])) == {"retired": 1, "unchanged": 1}
    assert "18:00" not in found(catalog, "reading room")
    assert "18:00" in found(catalog, "reading room", as_of=date.today() - timedelta(days=2))
    (folder / "hours.md").write_text(HOURS)
    assert counts(ingest(catalog, [str(folder)])) == {"added": 1, "unchanged": 1}
    assert "18:00" in found(catalog, "reading room")


def test_a_file_deleted_after_it_was_parsed_never_arrives(catalog, folder):
    source = source_for_target(catalog, str(folder))
    refresh(catalog, source)
    parse_pending(catalog)
    (folder / "hours.md").unlink()
    refresh(catalog, source)
    process(catalog)
    assert document_profiles(catalog, find_document(catalog, str(folder / "hours.md"))) == []


def test_an_unmounted_folder_retires_nothing(catalog, folder):
    ingest(catalog, [str(folder)])
    shutil.rmtree(folder)
    outcome = ingest(catalog, [str(folder)])
    assert outcome.retired == 0
    assert outcome.problems
    assert "18:00" in found(catalog, "reading room")


def test_an_empty_mount_point_retires_no_file_that_is_being_tried_again(catalog, tmp_path):
    (folder := tmp_path / "share").mkdir()
    (folder / "records.jsonl").write_text('{"id": "a", "text": "Boats leave at noon."}\nno record\n')
    ingest(catalog, [str(folder)])
    folder.rename(tmp_path / "unmounted")
    folder.mkdir()
    outcome = ingest(catalog, [str(folder)])
    assert (outcome.retired, len(outcome.problems)) == (0, 1)


def test_a_failed_parse_keeps_the_previous_version_live(catalog, folder):
    ingest(catalog, [str(folder)])
    (folder / "hours.md").write_text("")
    outcome = ingest(catalog, [str(folder)])
    assert [refusal.locator for refusal in outcome.refusals] == [str(folder / "hours.md")]
    assert "18:00" in found(catalog, "reading room")


def test_a_record_that_leaves_its_file_retires_unless_a_line_is_unreadable(catalog, add_records, tmp_path):
    kept, left = {"id": "a", "text": "Boats leave at noon."}, {"id": "b", "text": "Trams run all night."}
    add_records(kept, left)
    assert counts(add_records(kept, "no record")) == {"unchanged": 1, "refused": 1}
    assert counts(add_records(kept)) == {"unchanged": 1, "retired": 1}
    assert "Trams" not in found(catalog, "trams")


def test_a_member_that_leaves_its_archive_retires_and_one_that_cannot_be_read_stays(catalog, tmp_path):
    def bundle(members):
        with zipfile.ZipFile(tmp_path / "bundle.zip", "w") as archive:
            for name, text in {"a.txt": "Boats leave at noon.", "logo.gif": "GIF89a", **members}.items():
                archive.writestr(name, text)
        return counts(ingest(catalog, [str(tmp_path / "bundle.zip")]))

    assert bundle({"b.txt": "Trams run.", "c.jsonl": '{"id": "c", "text": "Buses stop."}'})["added"] == 3
    assert bundle({"c.jsonl": "no record"}) == {"unchanged": 1, "retired": 1, "refused": 2}
    assert "Buses" in found(catalog, "buses")


def test_a_document_retires_only_with_its_last_source(catalog, folder):
    targets = [str(folder), str(folder / "hours.md")]
    ingest(catalog, targets)
    names = [source_for_target(catalog, target).name for target in targets]
    assert remove_source(catalog, names[0]) == 1
    assert "18:00" in found(catalog, "reading room")
    assert remove_source(catalog, names[1]) == 1


def test_a_new_parser_is_no_amendment_and_old_quotes_stay_checkable(catalog, folder):
    from sqlalchemy import update

    from sourcebook.catalog.tables.library import versions

    ingest(catalog, [str(folder)])
    key = find_document(catalog, str(folder / "hours.md"))
    assert queue_outdated(catalog) == 0
    with catalog.write() as connection:
        connection.execute(update(versions).where(versions.c.key == key).values(parser="markdown/0"))
    [before] = document_profiles(catalog, key)
    assert queue_outdated(catalog) == 1
    assert process(catalog) == 0
    [after] = document_profiles(catalog, key)
    assert after.fetched_at == before.fetched_at
    assert "18:00" in version_text(catalog, before.version)


def test_the_command_names_what_it_refused_and_takes_the_rest(cli, folder):
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7 cut short")
    done = cli("ingest", folder, "--json", status=3)
    assert '"added": 2' in done.stdout
    assert "broken.pdf" in done.stderr


@pytest.mark.parametrize(
    ("begun", "rest", "hours_later", "versions"),
    [
        ("The fee is EUR 7", "5 a year.", 0, 1),
        ("The fee is EUR 7.", "50 a year.", 0, 1),
        ("The fee is EUR 7", "5", 30, 2),
        ("The fee is EUR 7", "5 a year.", -900, 1),
        ("The fee is EUR 7.", " Children pay half.", 0, 2),
    ],
)
def test_a_file_that_was_read_half_written_never_applied(catalog, tmp_path, begun, rest, hours_later, versions):
    (file := tmp_path / "fee.txt").write_text(begun)
    take_in(catalog, file)
    file.write_text(begun + rest)
    os.utime(file, (0, time.time() + 3600 * hours_later))
    take_in(catalog, file)
    profiles = document_profiles(catalog, find_document(catalog, str(file)))
    assert [version_text(catalog, profile.version) for profile in profiles] == [begun, begun + rest][-versions:]
    assert profiles[0].applies_from is None


def test_an_archive_that_is_copied_into_the_inbox_again_loses_its_purged_member(catalog):
    catalog.settings = catalog.settings.model_copy(update={"crawl": CrawlSettings(settle=0)})
    inbox, file = get_source(catalog, "inbox"), catalog.settings.inbox / "bundle.zip"
    file.write_bytes(whole := zipped({"a.txt": "Boats leave at noon.", "b.txt": "The code is 4417."}))
    refresh(catalog, inbox)
    key = find_document(catalog, f"{file}!/b.txt")
    purging.withdraw(catalog, key)
    purging.erase(catalog, key)
    file.write_bytes(whole)
    refresh(catalog, inbox)
    assert zipfile.ZipFile(file).namelist() == ["a.txt"]
    refresh(catalog, inbox)
    assert not inbox_is_waiting(catalog)


def test_a_purged_member_leaves_its_archive_in_the_inbox(catalog):
    catalog.settings.inbox.mkdir(exist_ok=True)
    file = catalog.settings.inbox / "bundle.zip"
    purged = {"b.txt": "The code is 4417.", "b.txt.meta.yaml": "title: Code 4417"}
    file.write_bytes(zipped({"a.txt": "Boats leave at noon.", **purged, "logo.gif": "GIF89a"}))
    take_in(catalog, file)
    key = find_document(catalog, f"{file}!/b.txt")
    purging.withdraw(catalog, key)
    purging.erase(catalog, key)
    assert b"4417" not in file.read_bytes()
    assert zipfile.ZipFile(file).namelist() == ["a.txt", "logo.gif"]
    take_in(catalog, file)
    assert profile_of(catalog, f"{file}!/a.txt").current
