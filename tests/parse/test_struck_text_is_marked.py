import io

import openpyxl
import pytest
import xlsxwriter
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from pptx import Presentation


def shared_strings(file):
    with xlsxwriter.Workbook(file) as book:
        sheet, struck, raised = book.add_worksheet(), *map(book.add_format, ({"font_strikeout": 1}, {"font_script": 1}))
        sheet.write("A1", 5, struck)
        sheet.write_rich_string("B1", "Fee ", struck, "8 ", "10", raised, "3")


def inline_strings(file):
    sheet = openpyxl.Workbook().active
    struck, raised = InlineFont(strike=True), InlineFont(vertAlign="superscript")
    sheet.append([5, CellRichText("Fee ", TextBlock(struck, "8 "), "10", TextBlock(raised, "3"))])
    sheet["A1"].font = Font(strike=True)
    sheet.parent.save(file)


def old_workbook(file):
    sheet = (book := xlwt.Workbook()).add_sheet("Fees")
    plain, struck, raised = map(xlwt.easyfont, ("", "struck_out on", "escapement superscript"))
    sheet.write(0, 0, 5, xlwt.easyxf("font: struck_out on"))
    sheet.write_rich_text(0, 1, ["Fee ", ("8 ", struck), ("10", plain), ("3", raised)])
    book.save(file)


def slides(file):
    deck = Presentation()
    table = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(1, 2, 0, 0, 90, 90).table
    struck, raised = {"strike": "sngStrike"}, {"baseline": "30000"}
    for col, text, look in ((0, "5", struck), (1, "Fee ", {}), (1, "8 ", struck), (1, "10", {}), (1, "3", raised)):
        run = table.cell(0, col).text_frame.paragraphs[0].add_run()
        run.text = text
        run._r.get_or_add_rPr().attrib.update(look)
    deck.save(file)


@pytest.mark.parametrize(
    ("name", "write"),
    [("a.xlsx", shared_strings), ("a.xlsx", inline_strings), ("a.xls", old_workbook), ("a.pptx", slides)],
)
def test_struck_and_raised_text_in_a_cell(read_file, name, write):
    write(file := io.BytesIO())
    assert read_file(name, file.getvalue()).text.endswith("~~5~~ | Fee ~~8~~ 10³")


def test_a_struck_paragraph_or_row_of_a_page(read_file):
    style = 'style="text-decoration: line-through"'
    page = f"<p {style}>Dogs are <s>not</s> allowed.<table><tr><th>Boat<th>Fee<tr {style}><td>Ada<td>5<tr><td>Bea<td>7"
    text = read_file("a.html", page, selector="body").text
    assert text == "~~Dogs are not allowed.~~\n\nBoat | Fee\n~~Ada~~ | ~~5~~\nBea | 7"


def test_blocks_within_a_strike_are_marked_and_a_style_that_strikes_nothing_is_not(read_file):
    page = '<strike><ul><li>No dogs.<li>No cats.</ul></strike><p style="text-line-through: none">No fires.'
    assert read_file("a.html", page, selector="body").text == "- ~~No dogs.~~\n- ~~No cats.~~\n\nNo fires."
