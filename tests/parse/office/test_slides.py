import io

import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from sourcebook.records.errors import RefusedError


@pytest.fixture(scope="module")
def deck():
    made = Presentation()
    first, second, _ = (made.slides.add_slide(made.slide_layouts[layout]) for layout in (5, 6, 6))
    first.shapes.title.text = "Results"
    first.shapes.add_textbox(0, 900, 9, 9).text_frame.text = "Lower"
    first.shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(0, 100, 9, 9).text_frame.text = "Grouped"
    first.notes_slide.notes_text_frame.text = "Say it slowly"
    table = second.shapes.add_table(3, 2, 0, 0, 90, 90).table
    for (row, col), text in {(0, 0): "Site", (0, 1): "MWh", (1, 0): "Leeds", (1, 1): "5", (2, 1): "6"}.items():
        table.cell(row, col).text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    chart = CategoryChartData(number_format="0%")
    chart.categories = ["North"]
    chart.add_series("Share", [0.15])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 500, 90, 90, chart)
    made.save(data := io.BytesIO())
    return data.getvalue()


def test_groups_and_notes_are_read_from_the_top_down(read_file, deck, blocks):
    assert [text for _, text in blocks(read_file("a.pptx", deck))[:4]] == [
        "Results",
        "Grouped",
        "Lower",
        "Say it slowly",
    ]


def test_tables_and_charts_are_rows_on_their_slide(read_file, deck, contexts):
    document = read_file("a.pptx", deck)
    assert contexts(document).items() >= {"Leeds | 6": "Site | MWh", "North | 15%": "| Share"}.items()
    at = document.text.index("Leeds")
    assert (document.anchors_of(at, at + 1)[0].page, document.sections[-1].path) == (2, ())


def test_an_empty_slide_is_a_warning_and_too_many_a_refusal(read_file, deck):
    assert read_file("a.pptx", deck).warnings == ("Slide 3 has no text",)
    with pytest.raises(RefusedError, match="max_pages"):
        read_file("a.pptx", deck, max_pages=2)


def test_a_hidden_slide_is_left_out(read_file, deck):
    shown = Presentation(io.BytesIO(deck))
    shown.slides[1].element.set("show", "0")
    shown.save(data := io.BytesIO())
    document = read_file("a.pptx", data.getvalue())
    assert "Leeds" not in document.text and document.warnings[0] == "Slide 2 is hidden, and was left out"
