import pytest

from sourcebook.records.errors import UsageError
from sourcebook.records.reports import Request
from sourcebook.reports.cells import correct_cell
from sourcebook.research import run
from sourcebook.research.audit.studies import with_matrix
from sourcebook.research.requests import extended
from sourcebook.research.store import load_trace

NOTICE, RENT = "What is the notice period?", "What is the monthly rent?"
RECORDS = [
    {"id": "lease10", "text": "The notice period is 90 days. The monthly rent is 700 euros.", "tags": ["lease"]},
    {"id": "lease2", "text": "The notice period for this lease is 30 days.", "tags": ["lease"]},
    {"id": "lease3", "text": "Dogs may be walked in the garden.", "tags": ["lease"]},
    {"id": "other", "text": "The notice period is 7 days. The deposit is 50 euros."},
]


def answers(report):
    return {row.document: [cell.answer for cell in row.cells] for row in report.matrix.rows}


def cells_read(shelf, report):
    return sum(entry.stage == "read_1" and entry.kind == "state" for entry in load_trace(shelf.catalog, report.run_id))


@pytest.fixture(scope="module")
def matrix(shelf):
    return run.research(shelf.catalog, Request(kind="matrix", columns=[NOTICE], tags=["lease"]))


def test_each_cell_is_answered_from_its_own_document_or_not_at_all(matrix):
    assert list(answers(matrix).items()) == [("lease2", ["30 days"]), ("lease3", [None]), ("lease10", ["90 days"])]
    documents = {each.id: each.document for each in matrix.evidence}
    assert all(documents[key] == row.document for row in matrix.matrix.rows for key in row.cells[0].evidence)
    assert (matrix.status, matrix.answer) == ("partial", None)


def test_the_audit_empties_a_cell_that_cites_another_document(matrix):
    from sourcebook.records.reports import Outcome

    first, *_, last = matrix.matrix.rows
    swapped = matrix.matrix.but(rows=(first.but(cells=last.cells),))
    told = Outcome(id="q1", question=NOTICE, state="supported", answer="90 days")
    [cell] = with_matrix(matrix.but(sub_questions=(told,)), swapped).matrix.rows[0].cells
    assert (cell.status, cell.answer, cell.evidence) == ("unconfirmed", None, ())


def test_a_new_column_reads_only_its_own_cells_and_keeps_corrections(shelf, matrix):
    revised = correct_cell(shelf.catalog, matrix.report_id, 0, 0, "one month", "ada")
    assert revised.revision == 2 and not any("30 days" in claim.text for claim in revised.claims)
    wider = run.research(shelf.catalog, extended(shelf.catalog, matrix.report_id, [RENT], []))
    assert answers(wider) == {
        "lease2": ["one month", None],
        "lease3": [None, None],
        "lease10": ["90 days", "700 euros"],
    }
    assert (cells_read(shelf, wider), wider.matrix.rows[0].cells[0].corrected_by) == (3, "ada")


def test_a_run_that_was_killed_goes_on_where_it_stopped(shelf):
    catalog, asked = shelf.catalog, Request(kind="matrix", columns=["What is the deposit?"])
    killed = run.start(catalog, asked).id
    [batch] = run.batches(catalog, killed, run.plan(catalog, killed))
    run.read(catalog, killed, 1, run.retrieve(catalog, killed, 1, batch.but(parts=batch.parts[1:])))
    report = run.research(catalog, asked)
    assert (cells_read(shelf, report), answers(report)["other"]) == (1, ["50 euros"])


def test_a_changed_document_is_read_again(own_shelf):
    asked = Request(kind="matrix", columns=[NOTICE])
    run.research(own_shelf.stock(RECORDS[:2]).catalog, asked)
    own_shelf.stock([RECORDS[0], RECORDS[1] | {"text": "The notice period for this lease is 60 days."}])
    report = run.research(own_shelf.catalog, asked)
    assert (cells_read(own_shelf, report), answers(report)["lease2"]) == (1, ["60 days"])


def test_an_empty_scope_is_an_error_and_no_empty_matrix(shelf):
    with pytest.raises(UsageError, match="No document is in the matrix's scope"):
        run.research(shelf.catalog, Request(kind="matrix", columns=[NOTICE], tags=["none"]))
