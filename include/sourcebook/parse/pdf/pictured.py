"""Decides, page by page, what needs OCR, and gives what it reads the form of a text layer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mean, median
from typing import TYPE_CHECKING

import pymupdf
from PIL import Image, ImageDraw

from sourcebook.parse.pdf import garbage
from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.drawings import SNAP, add_rules
from sourcebook.parse.pdf.files import check_pixels, picture
from sourcebook.parse.pdf.layer import read_layer
from sourcebook.parse.pdf.sheet import Area, Figure, Phrase, Sheet, Word, bounds, lines_of, phrases_of
from sourcebook.records.base import sha256
from sourcebook.settings import Settings

if TYPE_CHECKING:
    from sourcebook.parse.ocr.scan import Scan, ScanLine

STRUCK = "Page {} has text that is struck out, which was left out."
MOST_PIXELS = 16_000_000
"""A larger picture is scaled down for OCR. An A2 sheet at 200 dpi fits."""
_SCALE = 200 / 72
_LEAST_SIDE = 1600  # Scans are often put on pages of a few inches, whatever the size of the paper.
_LEGIBLE = 0.5  # What is read with less confidence is a smudge or part of a picture.
_RELIABLE = 0.85
_MOSTLY_UNMAPPED = 0.3
_SMALLEST_FIGURE = 72, 18  # In points: one short line of text.
_LOGO_MARGIN = 0.12  # A picture that lies wholly in this share of the page, at its top or foot, is a letterhead.
_COVERED = 0.08  # Words over this share of a picture are its text layer, or make it their background.
_FLAT_GROUND = 0.35  # Text stands on one shade, which fills at least this much of a figure; a photograph has none.
_WHOLE_PAGE = 0.9
_OUTLINES = 200  # So many small shapes, and more than the page has letters, are text that was turned into curves.
_TYPE_SIZE = 10.0  # A scan is scaled so that its usual type has this size, in points.
_EM = 0.9  # The share of a detected line's height that its type fills.

_WHOLE = Area(0, 0, 1, 1)


class PageReader:
    def __init__(self, settings: Settings, warn: Callable[[str], None]) -> None:
        self._settings, self._warn = settings, warn
        self._scans: dict[str, Scan] = {}

    def read_image(self, image: Image.Image, number: int) -> Sheet:
        return self._checked(self._ocr(image, number, _WHOLE))

    def read_page(self, page: pymupdf.Page) -> Sheet:
        images = page.get_image_info()
        for image in images:
            check_pixels(page.number + 1, image["width"], image["height"], self._settings.parsing)
        layer = read_layer(page)
        if layer.unseen:
            self._warn(f"Page {layer.number} has text that is invisible or painted over, which was left out.")
        if layer.struck:
            self._warn(STRUCK.format(layer.number))
        words = layer.words + layer.turned
        is_unmapped = garbage.unmapped_share(words) > _MOSTLY_UNMAPPED
        if not (words or layer.struck) or is_unmapped:
            return self._checked(self._look(page, _WHOLE))
        if garbage.is_doubtful(words):
            seen = self._look(page, _WHOLE)
            if seen.words and _confidence(seen) > _RELIABLE and not garbage.agrees(words, seen.words):
                return seen
        self._mend(layer, page)
        is_scan = any(_fractions(image["bbox"], page).get_area() > _WHOLE_PAGE for image in images)
        if is_scan and self._settings.ocr.engine != "none" and _shows_strikes(layer, page):
            return self._checked(self._look(page, _WHOLE))  # Its OCR layer has the struck words like any others.
        for region in _regions(layer, [Area(*_fractions(image["bbox"], page)) for image in images]):
            is_page = region.width * region.height > 0.5
            if not (is_page or self._settings.ocr.figures):
                continue
            seen = self._look(page, region, layer)
            if is_page and _letters(seen) > 2 * _letters(layer):
                # A scan, with a stamp or a note added as text.
                seen.figures.append(Figure(seen.frame.x0, seen.frame.y1, seen.frame.x1, seen.frame.y1 + 1, layer))
                return self._checked(seen)
            if _letters(seen) > 2:
                back = pymupdf.Rect(region.x0, region.y0, region.x1, region.y1) * ~layer.display
                layer.figures.append(Figure(back.x0, back.y0, back.x1, back.y1, _as_formula(seen) or seen))
        return layer

    def _checked(self, sheet: Sheet) -> Sheet:
        if not sheet.words and not sheet.turned:
            cause = ", and ocr.engine is none" if self._settings.ocr.engine == "none" else ""
            self._warn(f"Page {sheet.number} has no text that could be read{cause}.")
        elif sheet.words and (confidence := _confidence(sheet)) < _RELIABLE:
            self._warn(f"Page {sheet.number} was hard to read: the confidence of OCR is {confidence:.2f}.")
        return sheet

    def _look(self, page: pymupdf.Page, region: Area, known: Sheet | None = None) -> Sheet:
        """Reads a region, given in fractions of the page, leaving out the words that are `known`."""
        image = region_picture(page, region)
        if known:
            for phrase in phrases_of([*known.words, *(word for word in known.turned if word.width < 2 * word.size)]):
                x0, y0, x1, y1 = _shown(known, phrase, margin=0.15)
                across, down = image.width / region.width, image.height / region.height
                box = (
                    (x0 - region.x0) * across,
                    (y0 - region.y0) * down,
                    (x1 - region.x0) * across,
                    (y1 - region.y0) * down,
                )
                ImageDraw.Draw(image).rectangle(box, "white")
            if not _has_flat_ground(image):
                return _blank(page.number + 1)
        return self._ocr(image, page.number + 1, region)

    def _ocr(self, image: Image.Image, number: int, region: Area) -> Sheet:
        darkest, lightest = image.convert("L").getextrema()
        if self._settings.ocr.engine == "none" or darkest == lightest or min(image.size) < 8:
            return _blank(number)
        from sourcebook.parse.ocr.engines import engine_of
        from sourcebook.parse.ocr.scan import read_scan

        key = sha256(image.tobytes())  # A logo or a background comes again on every page.
        scan = self._scans.get(key) or read_scan(image, engine_of(self._settings.ocr), region.width * region.height)
        if len(scan.lines) < 20:
            self._scans[key] = scan
        if scan.struck:
            self._warn(STRUCK.format(number))
        lost = sum(len(line.text) > 3 and line.confidence < _LEGIBLE for line in scan.lines)
        if lost > max(1, len(scan.lines) / 10) and region is _WHOLE:
            self._warn(f"Page {number} has {lost} line(s) that OCR could not read.")
        to_page = pymupdf.Matrix(region.width / image.width, 0, 0, region.height / image.height, region.x0, region.y0)
        return _as_sheet(scan, number, to_page)

    def _mend(self, layer: Sheet, page: pymupdf.Page) -> None:
        """Reads, from their pictures, the few words of a sound page that lack a Unicode map."""
        broken = [word for word in layer.words if garbage.is_unmapped(word)]
        if broken and self._settings.ocr.engine != "none":
            from sourcebook.parse.ocr.engines import engine_of
            from sourcebook.parse.ocr.scan import as_bgr

            image = region_picture(page, _WHOLE)
            angle = round(math.degrees(math.atan2(layer.display.b, layer.display.a)))
            crops = []
            for word in broken:
                x0, y0, x1, y1 = _shown(layer, word, margin=0.15)
                box = x0 * image.width, y0 * image.height, x1 * image.width + 2, y1 * image.height + 2
                crops.append(as_bgr(image.crop(box).rotate(angle, expand=True)))
            for word, (text, confidence) in zip(broken, engine_of(self._settings.ocr).recognise(crops), strict=True):
                if text.strip() and confidence > _LEGIBLE:
                    word.text, word.confidence = text.strip(), round(confidence, 3)
        if any(word.confidence is None for word in broken):
            self._warn(f"Page {layer.number} has words in a font with no Unicode map, which could not be read.")


def region_picture(page: pymupdf.Page, region: Area) -> Image.Image:
    width, height = page.rect.width, page.rect.height
    clip = pymupdf.Rect(region.x0 * width, region.y0 * height, region.x1 * width, region.y1 * height)
    scale = max(_SCALE, _LEAST_SIDE / max(width, height))
    return picture(page, min(scale, math.sqrt(MOST_PIXELS / max(1, clip.get_area()))), clip)


def _shows_strikes(layer: Sheet, page: pymupdf.Page) -> bool:
    """Whether a scan's picture has a line through words of its invisible layer."""
    if not any(span["type"] == 3 for span in page.get_texttrace()):
        return False
    from sourcebook.parse.ocr.scan import as_bgr
    from sourcebook.parse.ocr.strikes import strikes_in

    image = region_picture(page, _WHOLE)
    angle = round(math.degrees(math.atan2(layer.display.b, layer.display.a)))
    for phrase in phrases_of(layer.words):
        x0, y0, x1, y1 = _shown(layer, phrase, margin=0.1)
        crop = image.crop((x0 * image.width, y0 * image.height, x1 * image.width + 2, y1 * image.height + 2))
        if min(crop.size) > 8 and strikes_in(as_bgr(crop.rotate(angle, expand=True))):
            return True
    return False


def _blank(number: int) -> Sheet:
    return Sheet(number, _WHOLE, pymupdf.Matrix(1, 1))


def _letters(sheet: Sheet) -> int:
    return sum(len(word.text) for word in sheet.words + sheet.turned)


def _confidence(sheet: Sheet) -> float:
    return mean(word.confidence or 0 for word in sheet.words for _ in word.text)


def _shown(sheet: Sheet, text: Word | Phrase, margin: float) -> tuple[float, float, float, float]:
    room = margin * text.size
    return sheet.box(Area(text.x0 - room, text.y0 - room, text.x1 + room, text.y1 + room))


def _fractions(box: Sequence[float], page: pymupdf.Page) -> pymupdf.Rect:
    shown = (pymupdf.Rect(box) * page.rotation_matrix) & page.rect
    return shown * pymupdf.Matrix(1 / page.rect.width, 1 / page.rect.height)


def _regions(layer: Sheet, images: Sequence[Area]) -> list[Area]:
    """The parts of the page, in fractions of it, that may show text which its layer lacks."""
    if sum(curve.height < 30 and curve.width < 30 for curve in layer.curves) > max(_OUTLINES, _letters(layer)):
        return [Area(0, 0, 1, 1)]
    touch = SNAP / layer.frame.height
    merged: list[Area] = []
    for image in images:  # Scanners and printer drivers cut one picture into strips.
        if image.width > 0 and image.height > 0:
            met = [
                m for m in merged if m.overlap(image) > -touch and min(m.y1, image.y1) - max(m.y0, image.y0) > -touch
            ]
            merged = [*(m for m in merged if m not in met), bounds([image, *met])]
    regions = []
    for region in merged:
        own = Area(*(pymupdf.Rect(region.x0, region.y0, region.x1, region.y1) * ~layer.display))
        is_large = own.width >= _SMALLEST_FIGURE[0] and own.height >= _SMALLEST_FIGURE[1]
        if is_large and region.y1 > _LOGO_MARGIN and region.y0 < 1 - _LOGO_MARGIN:
            covered = sum(word.width * word.height for word in layer.words if own.holds(word))
            regions += [region] if covered < _COVERED * own.width * own.height else []
    return regions


def _has_flat_ground(image: Image.Image) -> bool:
    counts = image.convert("L").histogram()
    return max(sum(counts[shade : shade + 32]) for shade in range(0, 256, 8)) > _FLAT_GROUND * sum(counts)


def _as_sheet(scan: "Scan", number: int, to_page: pymupdf.Matrix) -> Sheet:
    lines = [line for line in scan.lines if line.text and line.confidence >= _LEGIBLE]
    unit = _TYPE_SIZE / (_EM * median(line.thickness for line in lines)) if lines else 1.0
    display = pymupdf.Matrix(1 / unit, 1 / unit) * pymupdf.Matrix(*scan.back.T.flatten().tolist()) * to_page
    sheet = Sheet(number, Area(0, 0, scan.size[0] * unit, scan.size[1] * unit), display)
    # Taken from the right, no line follows its neighbour, so none is joined to it across a narrow gutter.
    sheet.words = [word for line in sorted(lines, key=lambda line: -line.box[0]) for word in _words(line, unit)]
    for line in scan.turned:
        if line.text and line.confidence >= _RELIABLE:
            x0, y0, x1, y1 = (edge * unit for edge in line.box)
            sheet.turned.append(Word(x0, y0, x1, y1, line.text, x1 - x0, confidence=round(line.confidence, 3)))
    add_rules(sheet, [Area(*(edge * unit for edge in rule)) for rule in scan.rules])
    return sheet


def _words(line: "ScanLine", unit: float) -> list[Word]:
    """Shares the line's box out among its words, by the usual widths of their characters."""
    x0, y0, x1, y1 = (edge * unit for edge in line.box)
    size = _EM * line.thickness * unit
    top, inset = (y0 + y1 - size) / 2, min(size / 5, (x1 - x0) / 4)
    texts = line.text.split()
    widths = [len(text) + len(cue("unspaced").findall(text)) for text in texts]
    step = (x1 - x0 - 2 * inset) / (sum(widths) + (len(texts) - 1) / 2)
    words, left = [], x0 + inset
    for text, width in zip(texts, widths, strict=True):
        words.append(Word(left, top, left + width * step, top + size, text, size, confidence=round(line.confidence, 3)))
        left += (width + 0.5) * step
    return words


def _as_formula(figure: Sheet) -> Sheet | None:
    """A picture of a few terms around a sign is one formula, however its parts are stacked."""
    if not figure.words or len(figure.words) > 30 or any(word.is_prose for word in figure.words):
        return None
    whole = Phrase([word for line in lines_of(phrases_of(figure.words)) for word in line.words])
    if "=" not in whole.text:
        return None
    word = Word(whole.x0, whole.y0, whole.x1, whole.y1, whole.text, whole.size, math=True, confidence=whole.confidence)
    return replace(figure, words=[word], across=[], down=[])
