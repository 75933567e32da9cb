"""Reads the text layer of a PDF page, and what is typed into its form fields."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any

import pymupdf

from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.drawings import add_drawings
from sourcebook.parse.pdf.glyphs import ASCENT, glyphs_of, text_of
from sourcebook.parse.pdf.sheet import Area, Sheet, Word
from sourcebook.parse.pdf.struck import mark_struck, without_struck
from sourcebook.parse.pdf.unseen import blank_unseen
from sourcebook.parse.pdf.vertical import with_columns_as_lines
from sourcebook.parse.pdf.watermarks import take_watermarks

# Without TEXT_PRESERVE_LIGATURES, "ﬁ" comes as two letters. An unmapped glyph comes as U+FFFD, which calls for OCR.
_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP
_LEADER = re.compile(r"(?:[.·…] ?){5,}|…{3,}|_{4,}|-{5,}")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_SYMBOL_BULLETS = str.maketrans(dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf06c\uf06e\uf076\uf0fc\uf0a8", "•"))
# Some Chinese fonts give a radical in place of the character that looks the same. These have no decomposition, so
# they follow Unicode's property Equivalent_Unified_Ideograph.
_RADICALS = str.maketrans(
    "⺁⺂⺃⺄⺅⺆⺇⺈⺉⺊⺋⺌⺍⺎⺏⺐⺑⺒⺓⺔⺕⺖⺗⺘⺙⺛⺜⺝⺞⺟⺠⺡⺢⺣⺤⺥⺦⺧⺨⺩"
    "⺪⺫⺬⺭⺮⺯⺰⺱⺲⺳⺴⺵⺶⺷⺸⺹⺺⺻⺼⺽⺾⺿⻀⻁⻂⻃⻄⻅⻆⻇⻈⻉⻊⻋⻌⻍⻎⻏⻐⻑"
    "⻒⻓⻔⻕⻖⻗⻘⻙⻚⻛⻜⻝⻞⻟⻠⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
    "厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵旡日月歺母民氵氺灬爫爫丬牛犭王"
    "𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長"
    "镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
)
# Punctuation in the forms that it has in a column.
_UPRIGHT = str.maketrans(
    "︐︑︒︓︔︕︖︙︱︵︶︹︺︻︼︽︾︿﹀﹁﹂﹃﹄", "，、。：；！？…—（）〔〕【】《》〈〉「」『』"
)
# TeX draws an accent as a glyph of its own, before its letter.
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([aeiouncszAEIOU])")
_LEVEL = 0.98  # The cosine of the steepest line that is still read as level.
_FIELD_SIZE = 10.0
_LONG_WORD = 20
_NARROWEST_SPACE = 0.08  # In ems.


def read_layer(page: pymupdf.Page) -> Sheet:
    lines = [line for block in page.get_text("rawdict", flags=_FLAGS)["blocks"] for line in block.get("lines", ())]
    paths = page.get_cdrawings()
    unseen = blank_unseen(page, lines, paths)
    watermarks = take_watermarks(lines)
    lines = with_columns_as_lines([line for line in lines if any(glyph["c"].strip() for glyph, _ in glyphs_of([line]))])
    turn = pymupdf.Matrix(-_main_direction(lines) if lines else page.rotation)
    shown = page.rect
    display = ~turn * page.rotation_matrix * pymupdf.Matrix(1 / shown.width, 1 / shown.height)
    sheet = Sheet(page.number + 1, Area(*(shown * page.derotation_matrix * turn)), display)
    if turn != pymupdf.Identity:
        for line in lines:
            _turn(line, turn)
    sheet.unseen, sheet.watermarks = unseen, watermarks
    sheet.struck = mark_struck(page, [line for line in lines if line["dir"][0] > _LEVEL], paths, turn)
    seen = set()
    for line in lines:
        level = line["dir"][0] > _LEVEL
        for word in _words(line) if level else _whole(line):
            # Some programs make bold type by printing a word twice.
            x, y = round(word.x0), round(word.y0)
            if not any((word.text, x + dx, y + dy) in seen for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                seen.add((word.text, x, y))
                (sheet.words if level else sheet.turned).append(word)
    sheet.words = _attached(without_struck(sheet.words))
    for widget in page.widgets():
        _add_field(sheet, widget, Area(*(widget.rect * turn)))
    add_drawings(sheet, paths, turn)
    return sheet


def _main_direction(lines: list[dict[str, Any]]) -> int:
    letters: Counter[int] = Counter()
    for line in lines:
        quarter = round(math.atan2(line["dir"][1], line["dir"][0]) / (math.pi / 2)) % 4
        letters[0 if line["wmode"] else quarter * 90] += sum(len(span["chars"]) for span in line["spans"])
    return letters.most_common(1)[0][0]


def _turn(line: dict[str, Any], turn: pymupdf.Matrix) -> None:
    a, b, c, d, _, _ = turn

    def point(x: float, y: float) -> tuple[float, float]:
        return a * x + c * y, b * x + d * y

    line["dir"] = point(*line["dir"])
    for item in (line, *(char for span in line["spans"] for char in span["chars"])):
        (x0, y0), (x1, y1) = point(*item["bbox"][:2]), point(*item["bbox"][2:])
        item["bbox"] = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    for span in line["spans"]:
        span["origin"] = point(*span["origin"])


def _whole(line: dict[str, Any]) -> Iterator[Word]:
    if text := _plain(" ".join("".join(map(text_of, line["spans"])).split())):
        x0, y0, x1, y1 = line["bbox"]
        yield Word(x0, y0, x1, y1, text, max(1.0, line["spans"][0]["size"]))


def _words(line: dict[str, Any]) -> Iterator[Word]:
    glyphs = [(char, span) for span in line["spans"] for char in span["chars"]]
    text = "".join(_spelled(span) for span in line["spans"])
    for start, end in _runs(_LEADER.sub(lambda leader: " " * len(leader[0]), text), glyphs):
        own = glyphs[start:end]
        (first, opening), (last, closing) = own[0], own[-1]
        span = max(opening, closing, own[len(own) // 2][1], key=lambda s: s["size"])
        size, (left, top, right, bottom) = span["size"], first["bbox"]
        if size < (bottom - top) / 4:  # Type 3 fonts give their size in units of their own.
            size = bottom - top
        else:
            top = span["origin"][1] - ASCENT * size
        size = max(size, 1.0)
        bold = bool(span["flags"] & pymupdf.TEXT_FONT_BOLD) or bool(cue("bold_font").search(span["font"]))
        in_math = bool(cue("math_font").search(span["font"]))
        x0, x1 = min(left, last["bbox"][0]), max(right, last["bbox"][2])
        yield Word(x0, top, x1, top + size, _plain(text[start:end]), size, bold, in_math, font=span["font"], glyphs=own)


def _runs(text: str, glyphs: list[tuple[dict[str, Any], dict[str, Any]]]) -> Iterator[tuple[int, int]]:
    """Where each word starts and ends. In tightly set type, MuPDF overlooks spaces that are drawn as gaps."""
    is_tight = re.search(f"[A-Za-z]{{{_LONG_WORD}}}", text)
    for match in re.finditer(r"[^\s\u200b\ufeff]+", text):
        start, end = match.span()
        if is_tight and end - start > 3:
            gaps = {at: glyphs[at][0]["bbox"][0] - glyphs[at - 1][0]["bbox"][2] for at in range(start + 1, end)}
            least = median(gaps.values()) + _NARROWEST_SPACE * glyphs[start][1]["size"]
            for at in (at for at, gap in gaps.items() if gap > least):
                yield start, at
                start = at
        yield start, end


def _attached(words: list[Word]) -> list[Word]:
    """Joins what MuPDF parts from its word: a drop capital, an exponent, a note's mark, the 2 of CO2."""
    whole = words[:1]
    for word in words[1:]:
        last = whole[-1]
        gap, rise = (word.x0 - last.x1) / last.size, (last.y - word.y) / last.size
        is_capital = len(last.text) == 1 and last.text.isupper() and last.size > 2 * word.size and not last.math
        if is_capital and abs(gap) < 0.3 and 0 < rise < 0.6 and word.text[0].isalpha():
            word.text, word.x0 = last.text + word.text, last.x0
            whole[-1] = word
        elif word.size < 0.85 * last.size and word.text.isdigit() and abs(gap) < 0.15 and 0.1 < abs(rise) < 0.7:
            last.text, last.x1 = last.text + (word.text.translate(_RAISED) if rise > 0 else word.text), word.x1
            last.glyphs = [*last.glyphs, *word.glyphs]
        else:
            whole.append(word)
    return whole


def _spelled(span: dict[str, Any]) -> str:
    """One character a glyph. Raised digits stay raised, or 1,250 with a footnote 3 would read as 1,2503."""
    text = text_of(span)
    raised = span["flags"] & pymupdf.TEXT_FONT_SUPERSCRIPT and re.fullmatch(r"\s*[-−]?\d{1,3}(?:,\s?\d+)*\s*", text)
    return text.translate(_RAISED) if raised else text


def _plain(text: str) -> str:
    if text.isascii():
        return text
    text = _ACCENTED.sub(lambda match: match[2] + _ACCENTS[match[1]], text.translate(_SYMBOL_BULLETS))
    text = text.replace("‘‘", "“").replace("’’", "”")
    text = text.translate(_RADICALS).translate(_UPRIGHT)
    # Latin ligatures, and the Kangxi radicals.
    text = re.sub("[\ufb00-\ufb06\u2f00-\u2fd5]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def _add_field(sheet: Sheet, widget: pymupdf.Widget, box: Area) -> None:
    """Takes the stored value, since the picture of it in the file may be cut short, stale or missing."""
    value = widget.field_value
    if widget.field_type in (pymupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.PDF_WIDGET_TYPE_RADIOBUTTON):
        value = "☐" if value in (False, None, "", "Off") else "☒"
    elif widget.field_type in (pymupdf.PDF_WIDGET_TYPE_BUTTON, pymupdf.PDF_WIDGET_TYPE_SIGNATURE):
        return
    if text := " ".join((", ".join(value) if isinstance(value, list | tuple) else str(value or "")).split()):
        sheet.words = [word for word in sheet.words if not box.holds(word)]
        top = box.y0 + min(_FIELD_SIZE, max(0, box.height - _FIELD_SIZE) / 2)
        right = min(box.x1, box.x0 + len(text) * _FIELD_SIZE / 2)
        sheet.words.append(Word(box.x0, top, right, top + _FIELD_SIZE, text, _FIELD_SIZE))
