import io
from datetime import date

import openpyxl
import pytest
import xlsxwriter
import xlwt

from sourcebook.parse.sheets.display import shown
from sourcebook.records.errors import RefusedError

FORMATTED = [(0.15, "0%"), (7, "000"), ("NA", "General"), (date(2024, 2, 1), "mm-dd-yy"), (1250.5, "#,##0.00")]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"), (1200.0, "General", "1200"), (-3, "General", "-3"), (0.075, "0.0%", "7.5%"),
        (2.675, "0.00", "2.68"), (0.5, "#.##", ".5"), (0, "#,###", "0"), (5551234, "000-0000", "555-1234"),
        (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"), (-5, "0;[Red]0", "-5"), (-5, '"$"0', "-$5"),
        (0, '_(* #,##0_);_(* (#,##0);_(* "-"??_);_(@_)', "-"), (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
        (12_500_000, '0.0,,"M"', "12.5M"), (12, '0" days"', "12 days"), (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1 1/2"), (2500, '[>=1000]0.0,"k";0', "2.5k"), (25, '[>=1000]0.0,"k";0', "25"),
        (123456, '0\\.0,"万"', "12.3万"), (7, "@", "7"), (True, "General", "TRUE"),
        (45323, "dd/mm/yy", "2024-02-01"), (45323, 'yyyy"年"m"月"', "2024-02"),
        (45323.75, "m/d/yy h:mm", "2024-02-01 18:00"),
        (0.75, "h:mm AM/PM", "18:00"), (1.5, "[h]:mm", "36:00"),
    ],
)  # fmt: skip
def test_a_value_reads_as_its_format_shows_it(value, code, text):
    assert shown(value, code) == text


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_xlsx_formats_merges_formulas_notes_and_text_boxes(read_file):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for col, (value, code) in enumerate([*FORMATTED, (45323, 31)]):
            sheet.write(0, col, value, book.add_format({"num_format": code}))
        sheet.merge_range(1, 0, 1, 1, "Total")
        sheet.write_formula(1, 2, "=B1*2", None, 14)
        sheet.write_comment(1, 2, "Estimate")
        sheet.insert_textbox(5, 0, "Provisional")
    document = read_file("a.XLSX", data.getvalue())
    assert "15% | 007 | NA | 2024-02-01 | 1,250.50 | 2024-02-01\nTotal |  | 14" in document.text
    assert "Provisional" in document.text and "C2: Estimate" in document.text
    assert not document.warnings


def test_xls_formats_and_merges(read_file):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for col, (value, code) in enumerate(FORMATTED):
        sheet.write(0, col, value, xlwt.easyxf(num_format_str=code))
    sheet.write_merge(1, 1, 1, 2, "Both")
    book.save(data := io.BytesIO())
    document = read_file("a.xls", data.getvalue())
    assert "15% | 007 | NA | 2024-02-01 | 1,250.50" in document.text
    assert document.tables[0].cells[-1].colspan == 2


@pytest.mark.parametrize("export", ["<table><tr><th>Site<th>MWh<tr><td>Leeds<td>5</table>", "Site\tMWh\nLeeds\t5\n"])
def test_an_export_that_only_calls_itself_xls(read_file, contexts, export):
    assert contexts(read_file("a.xls", export))["Leeds | 5"] == "Site | MWh"


def test_a_formula_with_no_stored_result_is_a_warning(read_file):
    assert "formulas in B1 have no stored result" in read_file("a.xlsx", workbook([2, "=A1*2"])).warnings[0]


def test_titles_blank_rows_and_a_second_table(read_file, contexts):
    rows = [
        ["Output"],
        ["单位：万元"],
        [],
        ["Site", "Sales"],
        [],
        ["Leeds", 5],
        [],
        ["York", 6],
        [],
        ["Staff"],
        ["Site", "People"],
        ["Hull", 7],
    ]
    found = contexts(read_file("a.xlsx", workbook(*rows)))
    assert found["York | 6"] == "Output\n单位：万元\nSite | Sales"
    assert found["Hull | 7"] == "Staff\nSite | People"


@pytest.mark.parametrize(
    ("text", "row", "headers"),
    [
        ("Site,MWh,,Town,People\nLeeds,5,,Hull,7\n", "Hull | 7", "Town | People"),
        ("a,b,,,\n1,2,,,\n3,4,,c,d\n5,6,,7,8\n", "7 | 8", "c | d"),
        ("Site,2023,,2024,2025\nLeeds,5,,6,7\n", "Leeds | 5 | 6 | 7", "Site | 2023 | 2024 | 2025"),
        (
            "Details,,Values,\nSite,Code,2023,2024\nLeeds,a,5,6\n",
            "Leeds | a | 5 | 6",
            "Details Site | Details Code | Values 2023 | Values 2024",
        ),
        ("Site,Output,Cost\n-,MWh,EUR\nLeeds,5,6\n", "Leeds | 5 | 6", "Site - | Output MWh | Cost EUR"),
        ("Exported,today\nSite,A,B,C\nLeeds,1,2,3\n", "Leeds | 1 | 2 | 3", "Exported today\nSite | A | B | C"),
        (
            "Prices, 2024\nSite;Price;Code\nLeeds;1,5;007\nYork;2,5;NA\n",
            "Leeds | 1,5 | 007",
            "Prices, 2024\nSite | Price | Code",
        ),
        ('sep=|\nSite|Code\n"Leeds,\nNorth"|="007"\n', "Leeds, North | 007", "Site | Code"),
    ],
)
def test_each_row_finds_its_own_headers(read_file, contexts, text, row, headers):
    assert contexts(read_file("a.csv", text))[row] == headers


@pytest.mark.parametrize(
    ("text", "cause"), [('a,b\n"x,1\ny,2\nz,3\n', "line 2 is never closed"), ("a,b\n" * 6, "max_cells")]
)
def test_a_csv_that_cannot_be_read_whole_is_refused(read_file, text, cause):
    with pytest.raises(RefusedError, match=cause):
        read_file("a.csv", text, max_cells=10)


def test_the_library_that_wrote_a_workbook_is_not_its_author(read_file):
    assert read_file("a.xlsx", workbook(["Item", "Price"], ["Rope", 12])).author is None


def test_what_a_workbook_hides_is_left_out_but_not_what_it_filters_or_folds(read_file, contexts):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        fees, boats, old = map(book.add_worksheet, ("Fees", "Boats", "Old"))
        fees.merge_range(0, 1, 0, 3, "Pounds")
        rows = ["Site Secret Day Night", "Leeds secret 5 6", "Secret 0 0 0", "York secret 7 8", "Hull secret 9 10"]
        for number, row in enumerate(rows, 1):
            fees.write_row(number, 0, row.split())
        fees.set_column(1, 1, options={"hidden": True})
        fees.set_row(3, options={"hidden": True})
        fees.set_row(5, options={"hidden": True, "level": 1})
        fees.set_row(6, options={"collapsed": True})
        for cell, note in (("B3", "Secret"), ("C4", "Secret"), ("C3", "Estimate")):
            fees.write_comment(cell, note)
        boats.write_column(0, 0, ["Boat", "Ada", "Bea"])
        boats.autofilter("A1:A3")
        boats.filter_column_list(0, ["Ada"])
        boats.set_row(2, options={"hidden": True})
        old.write("A1", "Secret")
        old.write_comment("A1", "Secret")
        old.insert_textbox(5, 0, "Secret")
        old.hide()
    document = read_file("a.xlsx", data.getvalue())
    assert "secret" not in document.text.lower() and "Bea" in document.text and "Estimate" in document.text
    headers = contexts(document)
    assert headers["York | 7 | 8"] == headers["Hull | 9 | 10"] == "Site | Pounds Day | Pounds Night"
    assert document.warnings == (
        "Sheet 'Fees': hidden rows or columns were left out",
        "Sheet 'Old' is hidden, and was left out",
    )


def test_the_same_is_left_out_of_an_xls(read_file, monkeypatch):
    book = xlwt.Workbook()
    fees, boats, old = map(book.add_sheet, ("Fees", "Boats", "Old"))
    for row, line in enumerate(["Site Secret Day", "Secret 0 0", "York secret 7", "Hull secret 9"]):
        for col, text in enumerate(line.split()):
            fees.write(row, col, text)
    for row, text in enumerate(["Ada", "Bea"]):
        boats.write(row, 0, text)
    old.write(0, 0, "Secret")
    fees.col(1).hidden = fees.row(1).hidden = fees.row(3).hidden = boats.row(1).hidden = True
    fees.row(3).level = old.visibility = 1
    monkeypatch.setattr(boats, "_Worksheet__guts_rec", lambda: b"\x9b\0\0\0")  # A filter, which xlwt cannot write.
    book.save(data := io.BytesIO())
    document = read_file("a.xls", data.getvalue())
    assert "secret" not in document.text.lower() and "Bea" in document.text
    assert "Site | Day\nYork | 7\nHull | 9" in document.text and len(document.warnings) == 2
