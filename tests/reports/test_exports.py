import csv
import io
import zipfile

import docx
import lxml.etree
import lxml.html
import openpyxl
import pymupdf
import pytest

from sourcebook.api import Library
from sourcebook.reports.exports import FORMATS, export

TITLE = "=1+1 <img src=x> {Fares} & 100%"
QUESTION = "Summarise the ferry fares (渡轮票价)."


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private_folder")
    fares = "The ferry fare is 4 euros\x0b for adults \\input{x}."
    (folder / "fares.md").write_text(f"---\ntitle: '{TITLE}'\nauthor: Ada Byron\npublished: 2024-03-01\n---\n{fares}")
    (folder / "票价.md").write_text("# 渡轮票价\n\n成人渡轮票价为每人三十元，儿童半价。")
    library = Library(tmp_path_factory.mktemp("home"))
    library.ingest(folder)
    return library.study(QUESTION), library.matrix(["What is the ferry fare for adults?"])


def text_of(data, format):
    if format == "pdf":
        return " ".join(page.get_text() for page in pymupdf.open(stream=data))
    if format in ("docx", "xlsx"):
        package = zipfile.ZipFile(io.BytesIO(data))
        parts = (lxml.etree.fromstring(package.read(name)) for name in package.namelist() if name.endswith(".xml"))
        return " ".join(lxml.etree.tostring(part, encoding="unicode") for part in parts)
    return data.decode()


@pytest.mark.parametrize("format", FORMATS)
def test_each_export_has_the_question_the_date_and_the_answer_and_no_path(made, format):
    study, matrix = made
    for report, wanted in (
        (study, ["Summarise the ferry fares", "儿童半价"]),
        (matrix, ["fare for adults?", "4 euros"]),
    ):
        text = text_of(export(report, format), format)
        assert [words for words in wanted if words not in text] == []
        assert "private_folder" not in text
        assert str(report.as_of) in text


@pytest.mark.parametrize("format", FORMATS)
def test_no_export_holds_a_direction_override(made, format):
    report = made[1].but(question="What is the \u202efare?")
    assert "\u202e" not in text_of(export(report, format), format)


def test_word_gets_real_headings_tables_and_footnotes(made):
    study, matrix = made
    data = export(study, "docx")
    headings = [p.text for p in docx.Document(io.BytesIO(data)).paragraphs if p.style.name == "Heading 1"]
    assert headings == [*(section.title for section in study.sections), "References"]
    package = zipfile.ZipFile(io.BytesIO(data))
    body, notes = (package.read(f"word/{name}.xml").decode() for name in ("document", "footnotes"))
    assert body.count("<w:footnoteReference ") == notes.count("<w:footnoteRef/>") == len(study.claims)
    [table] = docx.Document(io.BytesIO(export(matrix, "docx"))).tables
    assert [cell.text for cell in table.rows[1].cells] == [TITLE, "4 euros [1]"]


def test_a_source_s_text_is_no_formula_markup_or_command(made):
    study, matrix = made
    book = openpyxl.load_workbook(io.BytesIO(export(matrix, "xlsx")))
    assert (book.sheetnames, book["Table"]["A2"].value) == (["Report", "Table", "Evidence"], TITLE)
    assert not [cell for sheet in book for row in sheet.rows for cell in row if cell.data_type == "f"]
    assert next(csv.DictReader(io.StringIO(export(matrix, "csv").decode("utf-8-sig"))))["title"] == f"'{TITLE}"
    page = lxml.html.fromstring(export(study, "html"))
    assert TITLE in page.text_content() and not page.xpath("//img | //script | //link")
    bibtex = export(study, "bib").decode()
    assert "\\input" not in bibtex and "author = {Ada Byron}" in bibtex and r"\& 100\%" in bibtex
    assert "AU  - Ada Byron\r\n" in export(study, "ris").decode()


def test_the_command_writes_the_format_that_the_extension_names(cli, add_records, tmp_path):
    add_records({"id": "a", "text": "The ferry fare is 4 euros."})
    report = Library().ask("What is it?")
    cli("report", report.report_id, "--out", tmp_path / "report.PDF")
    assert "What is it?" in text_of((tmp_path / "report.PDF").read_bytes(), "pdf")
    assert ".docx" in cli("report", report.report_id, "--out", tmp_path / "report.doc", status=2).stderr


def test_a_wide_matrix_loses_no_column_on_paper(made):
    matrix = made[1].matrix
    columns = tuple(f"Question{number}?" for number in range(30))
    rows = tuple(row.but(cells=row.cells * 30) for row in matrix.rows)
    text = text_of(export(made[1].but(matrix=matrix.but(columns=columns, rows=rows)), "pdf"), "pdf")
    assert [column for column in columns if column not in text] == []
