import io
import math
import subprocess
import sys

import pymupdf
import pytest
from PIL import Image, ImageFilter, ImageOps
from tests.parse.pdf.pages import (
    PROSE,
    anchor_of,
    blocks,
    frame,
    new_pdf,
    printed,
    prose,
    put,
    read,
    rows,
    saved,
    settings,
)

from sourcebook.parse.ocr import engines
from sourcebook.parse.ocr.scan import as_bgr
from sourcebook.parse.ocr.strikes import strikes_in
from sourcebook.parse.pdf import read_image

LINES = ["The reading room closes at six", "on every working day in summer."]
NOTICE = " ".join(LINES)


def notice(lines=LINES, **options):
    pdf = new_pdf(width=260, height=90)
    rows(pdf[0], 38, lines, columns=(20,), step=17, size=13, **options)
    return pdf


def scan_of(image):
    pdf = new_pdf(width=image.width / 2, height=image.height / 2)
    pdf[0].insert_image(pdf[0].rect, stream=saved(image))
    return pdf


@pytest.mark.parametrize("angle", [0, 7, 90, 180, 266])
def test_a_turned_picture_is_read_and_its_boxes_stay_where_it_shows_them(angle):
    image = printed(notice()).rotate(angle, Image.BICUBIC, expand=True, fillcolor="white")
    document = read(image)
    assert document.text == NOTICE
    lefts, tops, rights, feet = zip(*(anchor.box for anchor in document.anchors), strict=True)
    ink = [edge / side for edge, side in zip(ImageOps.invert(image).getbbox(), image.size * 2, strict=True)]
    assert [min(lefts), min(tops), max(rights), max(feet)] == pytest.approx(ink, abs=0.08)


def test_only_the_scanned_page_is_read_by_ocr_and_it_carries_a_confidence():
    pdf = new_pdf()
    prose(pdf[0], 200)
    pdf.insert_pdf(scan_of(printed(notice(["阅览室每天十八点关闭。"], font="china-s"))))
    document = read(pdf)
    assert anchor_of(document, "committee").confidence is None
    scanned = anchor_of(document, "阅览室每天十八点关闭")
    assert scanned.page == 2
    assert 0.8 < scanned.confidence <= 1


@pytest.mark.parametrize(
    ("line", "struck", "font"),
    [
        ("Boats may moor for thirty sixty days.", "thirty", "helv"),
        ("借期为三十日六十日，可以续借", "三十日", "china-s"),
    ],
)
@pytest.mark.parametrize("has_layer", [False, True])
def test_words_that_are_struck_out_in_a_scan_are_left_out(line, struck, font, has_layer):
    pdf = notice([line], font=font)
    (box,) = pdf[0].search_for(struck)
    pdf[0].draw_line((box.x0, 34), (box.x1, 34), width=0.8)
    scan = scan_of(printed(pdf))
    if has_layer:
        rows(scan[0], 38, [line], columns=(20,), size=13, font=font, render_mode=3)
    document = read(scan)
    assert document.text.replace(" ", "") == line.replace(struck, "").replace(" ", "")
    assert "struck out" in document.warnings[0]


def blurred(pdf):
    """As a scanner gives it, at 150 dpi."""
    return Image.open(io.BytesIO(saved(printed(pdf, 150).filter(ImageFilter.GaussianBlur(0.9)), "JPEG", quality=60)))


@pytest.mark.parametrize(
    ("line", "struck", "font", "height"),
    [
        ("Boats may moor for thirty sixty days.", "thirty", "tiro", 3.3),
        ("借期为两个月六十日，可以续借", "两个月", "china-s", 4.5),
    ],
    ids=["en", "zh"],
)
def test_a_blurred_strike_is_seen_whether_straight_slanted_or_wavy(line, struck, font, height):
    pdf = new_pdf(width=260, height=120)
    rows(pdf[0], 30, [line] * 3, columns=(20,), step=30, size=13, font=font)
    pens = (0.7, lambda t: 0), (0.9, lambda t: 3 * t - 1.5), (0.9, lambda t: 1.2 * math.sin(9 * t))
    for number, (box, (width, drift)) in enumerate(zip(pdf[0].search_for(struck), pens, strict=True)):
        points = [(box.x0 + box.width * n / 20, 30 + 30 * number - height + drift(n / 20)) for n in range(21)]
        pdf[0].draw_polyline(points, width=width, color=(0.1, 0.2, 0.6))
    assert "".join(read(blurred(pdf)).text.split()) == "".join(line.replace(struck, "").split()) * 3


def test_a_seal_a_highlighter_and_type_with_strokes_of_its_own_strike_nothing():
    pdf = new_pdf(width=260, height=120)
    put(pdf[0], 20, 30, "Room 444 has a +++ rating", size=13, font="tiro")
    put(pdf[0], 20, 55, "第二十一条——十一", size=13, font="china-s")
    put(pdf[0], 20, 80, "Signed in the name of the council", size=13)
    pdf[0].draw_circle((110, 126), 50, color=(0.9, 0.1, 0.1), width=1.4)
    pdf[0].draw_rect((58, 18, 150, 34), color=None, fill=(1, 1, 0.6), overlay=False)
    document = read(blurred(pdf))
    assert not document.warnings and all(words in document.text for words in ("444", "二十一", "name of"))


def test_no_stroke_of_a_character_is_a_strike_in_a_tight_box():
    picture = printed(notice(["注册资本公开发行，位于北京，每七条"], font="china-s"), 200)
    assert not strikes_in(as_bgr(picture.crop(ImageOps.invert(picture).getbbox())))


def test_dashes_underlines_and_level_strokes_strike_nothing():
    pdf = notice(["第二十一条——十一丰中申"], font="china-s")
    put(pdf[0], 20, 60, "Fees are due in fifteen days.", size=13)
    pdf[0].draw_line((20, 62), (190, 62))
    document = read(printed(pdf))
    assert ("二十一" in document.text, "fifteen days" in document.text, document.warnings) == (True, True, ())


def test_blurred_letters_that_run_together_strike_nothing():
    pdf = notice(["Nevertheless, there appears to be an increase"], font="tiro")
    line = printed(pdf).convert("RGB")
    _, top, _, foot = ImageOps.invert(line).getbbox()
    line = line.crop((0, top - 5, line.width, foot + 5))
    assert not any(strikes_in(as_bgr(line.filter(ImageFilter.GaussianBlur(blur / 4)))) for blur in range(12))


def test_each_frame_of_a_tiff_is_a_page():
    first, second = (printed(notice([line])).convert("L") for line in ("Opening hours.", "Closed on Sunday."))
    document = read_image(saved(first, "TIFF", save_all=True, append_images=[second]), "fax.tif", settings())
    assert anchor_of(document, "Sunday").page == 2


def test_transparent_and_sixteen_bit_pictures_read_as_they_look():
    grey = printed(notice()).convert("L")
    clear = Image.merge("LA", [Image.new("L", grey.size), ImageOps.invert(grey)])
    deep = grey.convert("I").point(lambda level: level * 200 + 3000).convert("I;16")
    assert [read(image).text for image in (clear, deep)] == [NOTICE, NOTICE]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_on_a_skewed_scan_has_cells(ruled):
    pdf = new_pdf(width=300, height=150)
    if ruled:
        frame(pdf[0], (20, 110, 190, 270), (36, 56, 76, 96))
    rows(pdf[0], 50, ["Plant|Tonnes|Staff", "Alpha|120|35", "Beta|98|11"], columns=(26, 116, 196), step=20, size=12)
    document = read(printed(pdf).rotate(2, Image.BICUBIC, fillcolor="white"))
    assert blocks(document) == ["Plant | Tonnes | Staff", "Alpha | 120 | 35", "Beta | 98 | 11"]


def test_the_text_of_a_figure_stands_in_its_place():
    pdf = new_pdf()
    prose(pdf[0], 150)
    pdf[0].insert_image((72, 220, 332, 310), stream=saved(printed(notice())))
    prose(pdf[0], 330)
    assert blocks(read(pdf)) == [PROSE, NOTICE, PROSE]
    assert blocks(read(pdf, ocr={"figures": False})) == [PROSE, PROSE]


def test_a_stamp_of_real_text_does_not_hide_a_scan():
    pdf = scan_of(printed(notice()))
    put(pdf[0], 200, 80, "Copy 7", 7)
    assert blocks(read(pdf)) == [NOTICE, "Copy 7"]


def test_a_garbage_layer_gives_way_to_what_the_page_shows():
    pdf = scan_of(printed(notice()))
    put(pdf[0], 20, 38, '7KH UHDGLQJ "7+%- FORVHV', render_mode=3)
    assert read(pdf).text == NOTICE


def test_a_layer_that_only_looks_like_garbage_is_kept():
    document = read(notice(["HTTP x<=y SMTP a+b"]))
    assert (document.text, document.anchors[0].confidence) == ("HTTP x<=y SMTP a+b", None)


def put_unmapped(pdf, x, y, text):
    """Writes glyph numbers that nothing in the file maps to characters."""
    font = pdf[0].insert_font("plain", fontbuffer=pymupdf.Font("tiro").buffer)
    put(pdf[0], x, y, text, 13, "plain")
    pdf.xref_set_key(font, "ToUnicode", "null")
    return pdf.tobytes()


def test_a_font_with_no_unicode_map_is_read_from_its_picture():
    assert read(put_unmapped(new_pdf(width=260, height=90), 20, 40, LINES[0])).text == LINES[0]


def test_a_few_unmapped_words_are_mended_among_exact_ones():
    pdf = new_pdf()
    prose(pdf[0], 200)
    data = put_unmapped(pdf, 72, 180, "Minutes")
    assert blocks(read(data)) == ["Minutes", PROSE]
    assert "no Unicode map" in read(data, ocr={"engine": "none"}).warnings[0]


def test_low_confidence_is_kept_and_warned_of(monkeypatch):
    engine = engines.engine_of(settings().ocr)
    recognise = engine.recognise
    monkeypatch.setattr(engine, "recognise", lambda crops: [(text, score * 0.6) for text, score in recognise(crops)])
    document = read(printed(notice()))
    assert 0.5 < anchor_of(document, "six").confidence <= 0.6
    assert document.warnings[0].startswith("Page 1 was hard to read")


def test_with_no_engine_a_scan_is_a_warning():
    document = read(printed(notice()), ocr={"engine": "none"})
    assert document.warnings == ("Page 1 has no text that could be read, and ocr.engine is none.",)


def test_text_pages_load_no_model_and_ocr_opens_no_connection():
    script = """
import sys
from tests.parse.ocr.test_pictured_text_is_read import NOTICE, notice, printed, read

reached = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and reached.append(event))
assert read(notice()).text == NOTICE and "onnxruntime" not in sys.modules
assert read(printed(notice())).text == NOTICE and not reached
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
