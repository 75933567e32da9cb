import json
import shutil
import zipfile

import pytest

from sourcebook.catalog.library import find_document
from sourcebook.crawl.sources import add_source, list_sources
from sourcebook.ingest import purging
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.pipeline import ingest, process
from sourcebook.provenance.curation import override
from sourcebook.provenance.listing import Wanted, list_library
from sourcebook.records.metadata import Metadata
from sourcebook.records.sources import Source


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "old" / "sub").mkdir(parents=True)
    (made / "ferry.txt").write_text("The ferry leaves at nine.")
    (made.parent / "tram.txt").write_text("The tram leaves at ten.")
    (made.parent / "secret.txt").write_text("The code of the safe.")
    (made.parent / "bus.jsonl").write_text(json.dumps({"id": "bus", "text": "The bus leaves at noon."}))
    with zipfile.ZipFile(made.parent / "more.zip", "w") as archive:
        archive.writestr("taxi.txt", "A taxi waits at the quay.")
    return made.parent


def keys(catalog):
    return {each.key: each for each in list_library(catalog, Wanted())}


def test_a_moved_folder_keeps_its_documents_tier_corrections_and_purges(catalog, folder, tmp_path):
    ingest(catalog, [str(folder)], tier="authoritative", tags=["town"])
    override(catalog, find_document(catalog, "ferry.txt"), Metadata(title="Ferry times"))
    purging.withdraw(catalog, find_document(catalog, "secret.txt"))
    before, new = keys(catalog), tmp_path / "new"
    shutil.copytree(folder, new)
    shutil.rmtree(folder)
    (new / "tram.txt").write_text("The tram leaves at eleven.")
    outcome = ingest(catalog, [str(new)])
    after = keys(catalog)
    assert (outcome.added, outcome.changed, outcome.retired, len(after)) == (0, 1, 0, 4)
    assert after.keys() == before.keys()
    assert {(each.tier, each.tags) for each in after.values()} == {("authoritative", ("town",))}
    assert after[find_document(catalog, "Ferry times")].document == str(new / "sub" / "ferry.txt")
    assert [each.source.name for each in list_sources(catalog)] == [str(new), "inbox"]


def test_a_source_whose_target_is_edited_keeps_its_documents(catalog, folder, tmp_path):
    refresh(catalog, add_source(catalog, Source(name="town", target=str(folder))))
    process(catalog)
    before, new = keys(catalog), folder.rename(tmp_path / "new")
    refresh(catalog, add_source(catalog, Source(name="town", target=str(new)), replace=True))
    process(catalog)
    assert keys(catalog).keys() == before.keys()
    assert not any("/old/" in each.document for each in keys(catalog).values())


def test_a_copy_and_a_folder_of_other_texts_are_no_move(catalog, folder, tmp_path):
    ingest(catalog, [str(folder)])
    assert ingest(catalog, [str(shutil.copytree(folder, tmp_path / "copy"))]).added == 5
    shutil.rmtree(folder)
    (other := tmp_path / "other").mkdir()
    (other / "tram.txt").write_text("Another town's tram.")
    outcome = ingest(catalog, [str(other)])
    assert (outcome.added, outcome.moved, len(keys(catalog))) == (1, 0, 11)
