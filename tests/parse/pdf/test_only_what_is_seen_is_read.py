import pymupdf
import pytest
from tests.parse.pdf.pages import PROSE, blocks, frame, new_pdf, printed, prose, put, read, rows, saved

NOTICE = "The tenant must give ninety thirty days of notice before leaving."
LINES = (
    "We counted the swifts over the old town on every dry evening of",
    "the summer and found that the colonies under tiled roofs had grown",
    "while those in the rebuilt streets were gone. Nest boxes drew few",
    "birds in their first year but were nearly all taken by the third, so",
    "we advise that builders fit them before the scaffolding comes down.",
)


def noticed():
    pdf = new_pdf()
    put(pdf[0], 72, 200, NOTICE)
    return pdf, pdf[0], pdf[0].search_for("ninety")[0]


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("way", ["line", "box", "annotation"])
def test_struck_words_are_not_the_text(way, rotation):
    pdf, page, word = noticed()
    if way == "annotation":
        page.add_strikeout_annot(word)
    elif way == "line":
        page.draw_line((word.x0, 197), (word.x1, 197), color=(1, 0, 0))
    else:
        page.draw_rect((word.x0, 196.6, word.x1, 197.3), color=None, fill=0)
    page.set_rotation(rotation)
    document = read(pdf)
    assert blocks(document) == [NOTICE.replace("ninety ", "")]
    assert "struck out" in document.warnings[0]


def test_an_underline_a_highlight_and_a_gridline_strike_nothing():
    pdf, page, word = noticed()
    page.draw_line((word.x0, 201), (word.x1, 201))
    page.draw_line((30, 197), (560, 197))
    page.add_highlight_annot(word)
    document = read(pdf)
    assert (document.text, document.warnings) == (NOTICE, ())


@pytest.mark.parametrize("options", [{"color": (1, 1, 1)}, {"render_mode": 3}, {"fill_opacity": 0}])
def test_text_that_cannot_be_seen_is_left_out_with_a_warning(options):
    pdf, page, _ = noticed()
    put(page, 72, 230, "No notice is needed.", **options)
    document = read(pdf)
    assert document.text == NOTICE
    assert "invisible or painted over" in document.warnings[0]


@pytest.mark.parametrize(("fill", "written"), [(1, "sixty "), (1, ""), (0, "")])
def test_a_patch_hides_what_is_under_it(fill, written):
    pdf, page, word = noticed()
    page.draw_rect(word, color=None, fill=(fill,) * 3)
    put(page, word.x0, 200, written)
    assert read(pdf).text == NOTICE.replace("ninety ", written)


def test_white_type_on_a_dark_band_stays():
    pdf = new_pdf()
    pdf[0].draw_rect((60, 185, 500, 210), fill=(0, 0, 0.4))
    put(pdf[0], 72, 200, NOTICE, color=(1, 1, 1))
    assert read(pdf).text == NOTICE


@pytest.mark.parametrize("under", [False, True])
def test_the_layer_of_a_scan_stays_whether_it_is_over_or_under_the_picture(under):
    paper, pdf = new_pdf(), new_pdf()
    prose(paper[0], 100)
    pdf[0].insert_textbox((72, 100, 523, 400), PROSE, fontsize=10, render_mode=0 if under else 3)
    pdf[0].insert_image(pdf[0].rect, stream=saved(printed(paper)), overlay=under)
    document = read(pdf, ocr={"engine": "none"})
    assert (document.text, document.warnings) == (PROSE, ())


@pytest.mark.parametrize(
    ("angle", "size", "step"), [(30, 14, 90), (60, 10, 60), (0, 14, 130), (45, 70, 900), (0, 70, 900)]
)
def test_a_watermark_stays_out_of_the_text(angle, size, step):
    pdf = new_pdf()
    prose(pdf[0], 140, f"{PROSE} {PROSE}")
    for x in range(100, 600, step):
        for y in range(175, 800, step):
            put(pdf[0], x, y, "DRAFT COPY", size, color=(0.8,) * 3, morph=(pymupdf.Point(x, y), pymupdf.Matrix(angle)))
    document = read(pdf)
    assert (document.text, document.tables) == (f"{PROSE} {PROSE}", ())
    assert "DRAFT" in document.fields["margins"]


@pytest.mark.parametrize(("x", "every"), [(40, 1), (540, 1), (40, 2)])
def test_line_numbers_stay_out_of_sentences(x, every):
    pdf = new_pdf()
    for at, line in enumerate(LINES):
        put(pdf[0], 72, 200 + 22 * at, line)
        put(pdf[0], x, 200 + 22 * at, "" if at % every else str(98 + at))
    document = read(pdf)
    assert (" ".join(blocks(document)), document.tables) == (" ".join(LINES), ())


def test_the_numbers_of_rows_and_paragraphs_stay():
    pdf = new_pdf(2)
    rows(pdf[0], 200, [f"{n}|Swifts counted over the old town in week {n}|{n}40" for n in range(1, 7)], (72, 100, 400))
    frame(pdf[0], (66, 95, 390, 440), [189 + 14 * n for n in range(7)])
    for n in range(1, 5):
        put(pdf[1], 40, 111 + 50 * n, str(n))
        prose(pdf[1], 100 + 50 * n)
    text = read(pdf).text
    assert "6 | Swifts" in text
    assert "3 The committee" in text


@pytest.mark.parametrize("level", ["", PROSE])
def test_vertical_chinese_is_read_down_and_from_the_right(level):
    text = "凡借閱本館圖書者應於三十日內歸還，逾期者停借一月。"
    pdf = new_pdf()
    for at, character in enumerate(text):
        put(pdf[0], 480 - 22 * (at // 9), 300 + 15 * (at % 9), character, 14, "china-t")
    prose(pdf[0], 140, level)
    assert text in read(pdf).text


def test_radicals_become_the_characters_that_they_look_like():
    pdf = new_pdf()
    put(pdf[0], 72, 200, "⻓江以⻄的⻋站", font="china-s")
    assert read(pdf).text == "长江以西的车站"


def test_a_fraction_an_exponent_and_an_index_are_written_as_latex():
    pdf = new_pdf()
    prose(pdf[0], 140)
    for x, y, text, size in [(250, 220, "v", 12), (256, 223, "0", 8), (264, 220, "=", 12), (278, 213, "a", 12)]:
        put(pdf[0], x, y, text, size)
    put(pdf[0], 285, 208, "n", 8)
    put(pdf[0], 277, 229, "2b", 12)
    pdf[0].draw_line((276, 216.5), (291, 216.5))
    assert blocks(read(pdf), "formula") == [r"v_{0} = \frac{a^{n}}{2b}"]


def test_boxes_that_are_numbered_across_are_read_across():
    pdf = new_pdf()
    for number in range(4):
        left = 72 + 238 * (number % 2)
        prose(pdf[0], 160 + 90 * (number // 2), f"{number + 1}. {PROSE}", left, left + 213)
    assert [block[0] for block in blocks(read(pdf))] == list("1234")


def test_a_lone_page_loses_its_footer_of_three_parts():
    pdf = new_pdf()
    prose(pdf[0], 140)
    rows(pdf[0], 790, ["Issue B|Part 77-104|Draft for review"], (72, 272, 455))
    document = read(pdf)
    assert (document.text, document.fields["margins"]) == (PROSE, "Issue B Part 77-104 Draft for review")


@pytest.mark.parametrize("stamped", [False, True])
def test_grey_text_is_no_watermark(stamped):
    pdf = new_pdf()
    prose(pdf[0], 140)
    for at, state in enumerate(["Closed", "Closed", "Closed", "Open until 2027"]):
        put(pdf[0], 72, 500 + 14 * at, f"Pier {at}")
        x, y = (100 + 100 * at, 150) if stamped and at < 3 else (300, 500 + 14 * at)
        put(pdf[0], x, y, state, fill_opacity=0.54)
    text = read(pdf).text
    assert "Open until 2027" in text and text.count("Closed") == (0 if stamped else 3)
