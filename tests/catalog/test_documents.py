from tests.provenance.made_up import AMENDED, PASSED, law, library_of, listed, pairs, rfc

from sourcebook.catalog.library import find_document
from sourcebook.ingest.moves import follow_move
from sourcebook.records.plans import SubQuestion
from sourcebook.records.reports import Request
from sourcebook.research.plan.editions import EditionScopes


def test_names_titles_and_moves_are_found_in_each_database(catalog, tmp_path):
    files = {"old.md": law(PASSED), "new.md": law(PASSED, AMENDED, fine="十万"), "a.txt": rfc(9901, "B", "May 2010")}
    library = library_of(catalog, files)
    assert pairs(library) == {("old.md", "new.md")}
    assert find_document(catalog, "rfc 9901") == library["a.txt"].key
    sub = SubQuestion(id="q1", question="按旧灯塔法罚多少？", query="罚款")
    scoped = EditionScopes(catalog, Request(question=sub.question)).scoped(sub, sub.question)
    assert (scoped.named, scoped.passed_over) == ((library["old.md"].key,), (library["new.md"].version,))
    (moved := tmp_path / "moved").mkdir()
    assert follow_move(catalog, str((catalog.settings.home.parent / "files").rename(moved / "files"))) == 3
    assert listed(catalog)["a.txt"].document == str(moved / "files" / "a.txt")
