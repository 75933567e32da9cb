import pytest

from sourcebook.parse.builder import Builder, Place, Span
from sourcebook.parse.outline import clause_of
from sourcebook.parse.rows import labelled
from sourcebook.records.parsed import Cell
from sourcebook.text.language import document_language


def grid(*rows):
    """A cell is its text, or (text, rowspan, colspan); None is covered by another."""
    cells = (
        (r, c, (cell, 1, 1) if isinstance(cell, str) else cell)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
    )
    return [Cell(row=r, col=c, text=cell[0], rowspan=cell[1], colspan=cell[2]) for r, c, cell in cells if cell]


def with_table(*rows, above=()):
    builder = Builder("a")
    for line in above:
        builder.paragraph(line)
    builder.table(grid(*rows))
    return builder.build()


def test_clauses_nest_under_chapters_and_headings():
    builder = Builder("a")
    builder.paragraph("前言。")
    builder.heading("办法")
    for text in [
        "第一章 总则",
        "第五条 本办法适用于储能电站。",
        "第五条规定的情形除外。",
        "第二章 罚则",
        "第六条违者罚款。",
    ]:
        builder.paragraph(text)
    assert [(section.path, section.clause) for section in builder.build().sections] == [
        ((), None),
        (("办法",), None),
        (("办法", "第一章 总则"), "第一章"),
        (("办法", "第一章 总则", "第五条"), "第五条"),
        (("办法", "第二章 罚则"), "第二章"),
        (("办法", "第二章 罚则", "第六条"), "第六条"),
    ]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Article 5. Members may vote.", "Article 5"),
        ("4.2.1 The cell shall be sealed.", "4.2.1"),
        ("4.2 试验方法", "4.2"),
        ("三、申报条件", "三"),
        ("Section 5 of the Act says otherwise.", None),
        ("3.5 GWh were installed.", None),
        ("3.5 亿元用于建设。", None),
        ("2024. That was the year.", None),
    ],
)
def test_a_figure_or_a_reference_opens_no_clause(text, number):
    assert getattr(clause_of(text), "number", None) == number


def test_anchors_index_the_final_text():
    builder = Builder("a")
    builder.paragraph([Span("  \x1b[32mfirst\x00 line ", Place(1)), Span("second ", Place(2, confidence=0.5))])
    builder.table(grid(["", "Size"], ["A", "9"]), places={(0, 1): Place(3), (1, 1): Place(4)})
    document = builder.build()
    found = [(document.text[anchor.start : anchor.end], anchor.page) for anchor in document.anchors]
    assert found == [("first line", 1), ("second", 2), ("Size", 3), ("9", 4)]
    assert document.tables[0].page == 3


def test_a_row_carries_caption_unit_and_stacked_headers(contexts):
    document = with_table(
        [("Cell", 2, 1), ("Retention", 1, 2), None],
        [None, "500 cycles", "1,000 cycles"],
        ["LFP", "97", "93"],
        above=["Table 2. Ageing", "(in percent)"],
    )
    context = contexts(document)["LFP | 97 | 93"]
    assert context.startswith("Table 2. Ageing\n(in percent)\n")
    assert labelled("LFP | 97 | 93", context)[2] == ("Retention 1,000 cycles", "93")
    assert document.sections[0].clause == "Table 2"


def test_a_body_row_under_merged_headers_is_no_header(contexts):
    document = with_table(
        ["", ("Class", 1, 3), None, None],
        ["", ("A", 1, 2), None, "B"],
        ["R1", "yes", "no", "no"],
        ["R2", "no", "no", "yes"],
    )
    assert contexts(document)["R2 | no | no | yes"] == "| Class A | Class A | Class B"


def test_group_rows_and_merged_labels_reach_the_rows_under_them(contexts):
    document = with_table(
        ["Site", "Year", "Output"],
        ["", "", "(MWh)"],
        [("North", 1, 3)],
        [("Leeds", 2, 1), "2023", "5"],
        [None, "2024", "6"],
    )
    assert contexts(document)["Leeds | 2024 | 6"] == "North\nSite | Year | Output (MWh)"


def test_a_table_of_names_and_values_has_no_header(contexts):
    assert contexts(with_table(["Weight", "25"], ["Height", "40"]))["Height | 40"] == ""
    assert set(contexts(with_table(["文号：", "5号", "日期：", "今天"], ["来源：", "市府", "", ""])).values()) == {""}


def test_a_bar_in_a_cell_does_not_shift_the_columns(contexts):
    *_, (row, context) = contexts(with_table(["Type", "Since"], ["int | str", "3.10"])).items()
    assert labelled(row, context)[1] == ("Since", "3.10")


@pytest.mark.parametrize(
    ("text", "declared", "language"),
    [
        ("使用 apt-get 安装软件包。", "en", "zh"),
        ("これは日本語の文です。", None, "ja"),
        ("The name 李白 is known to all of them.", None, "en"),
        ("Die Bibliothek schließt früh.", "de-DE", "de"),
    ],
)
def test_the_text_outweighs_the_declared_language(text, declared, language):
    assert document_language(text, declared) == language
