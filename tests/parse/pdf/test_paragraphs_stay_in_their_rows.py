import textwrap

import pytest
from tests.parse.pdf.pages import PROSE, blocks, context_of, new_pdf, prose, put, read

HEADER = ["Case", "What happens", "What you must do"]
ROWS = [
    [
        "Late return of a loan",
        "A borrowed item comes back after the day that is stamped in it, and no renewal was asked for.",
        "Pay ten pence for each day.",
    ],
    [
        "Loss",
        "The item cannot be found.",
        "Pay the price of a new copy, and tell the desk within a week so that others need not wait for it.",
    ],
    [
        "Damage by water",
        "The pages are stained or swollen, so that the item cannot be lent again.",
        "Bring it to the desk, where the librarian will decide what is owed.",
    ],
]
CHINESE = [
    ["读者逾期未归还所借图书，且未在到期之前办理续借手续的。", "每册每日缴纳一角。"],
    ["读者遗失所借图书的。", "按照原价的三倍赔偿，并在七日以内到服务台办理登记手续。"],
    ["图书被水浸湿或者污损，无法继续流通的。", "由馆员根据损坏程度确定赔偿金额。"],
]


def lay_out(rows, lefts, widths, padding=6, is_centred=False, font="helv", bold=()):
    """`widths` are in characters. There is prose above and below."""
    pdf, top = new_pdf(), 190
    prose(pdf[0], 120)
    for row in rows:
        cells = [textwrap.wrap(text, width) for text, width in zip(row, widths, strict=True)]
        height = max(map(len, cells))
        for left, cell in zip(lefts, cells, strict=True):
            for at, line in enumerate(cell):
                y = top + 12 * (at + is_centred * (height - len(cell)) / 2)
                put(pdf[0], left, y, line, font="hebo" if row in bold else font)
        top += 12 * height + padding
    prose(pdf[0], top + 10)
    return read(pdf)


@pytest.mark.parametrize("options", [{}, {"padding": 0}, {"padding": 14}, {"is_centred": True}])
@pytest.mark.parametrize(
    ("kept", "lefts", "widths"),
    [(slice(3), (72, 160, 350), (13, 36, 36)), (slice(1, 3), (72, 310), (40, 40)), (slice(2), (72, 160), (13, 50))],
)
def test_cells_of_several_lines_are_read_row_by_row(kept, lefts, widths, options):
    rows = [row[kept] for row in (HEADER, *ROWS)]
    document = lay_out(rows, lefts, widths, bold=rows[:1], **options)
    assert blocks(document) == [PROSE, *map(" | ".join, rows), PROSE]
    assert context_of(document, "swollen") == " | ".join(rows[0])


@pytest.mark.parametrize("count", [2, 3])
def test_a_first_row_of_sentences_is_no_header(count):
    document = lay_out(CHINESE[:count], (72, 310), (14, 14), font="china-s")
    assert blocks(document, "row") == [" | ".join(row) for row in CHINESE[:count]]
    assert not context_of(document, "三倍")


def test_columns_of_text_whose_breaks_happen_to_be_level_are_no_table():
    pdf = new_pdf()
    left, right = [PROSE, PROSE, ROWS[0][1], PROSE], [PROSE, ROWS[1][2], PROSE, PROSE]
    pdf[0].insert_textbox((72, 100, 285, 700), "\n\n".join(left), fontsize=10)
    pdf[0].insert_textbox((310, 100, 523, 700), "\n\n".join(right), fontsize=10)
    assert blocks(read(pdf)) == left + right


def test_boxes_with_headings_or_numbers_of_their_own_are_no_table():
    titles = [["Late", "Fine"], ["Lost", "Price"]]
    titled = [titles[0], ROWS[0][1:], titles[1], ROWS[1][1:]]
    numbered = [[f"{2 * n + col}. {row[col]}" for col in (1, 2)] for n, row in enumerate(ROWS)]
    assert not any(lay_out(rows, (72, 310), (40, 40), bold=titles).tables for rows in (titled, numbered))


def test_two_stories_under_level_headings_are_no_table():
    titles = ["Loans", "Meetings"]
    document = lay_out([titles, [PROSE, PROSE], [ROWS[0][1], PROSE]], (72, 310), (40, 40), bold=[titles])
    assert blocks(document)[1:-1] == ["Loans", PROSE, ROWS[0][1], "Meetings", PROSE, PROSE]
