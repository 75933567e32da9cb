"""OFD (GB/T 33190), the fixed-layout format of Chinese offices. Its pages are laid out as a PDF's are."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from itertools import accumulate, chain, islice, repeat

import pymupdf

from sourcebook.parse.office.ooxml import Element, find, find_all, name_of, xml_of
from sourcebook.parse.office.package import LOCKED, checked, stated
from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.drawings import add_rules
from sourcebook.parse.pdf.glyphs import ASCENT
from sourcebook.parse.pdf.sheet import Area, Sheet, Word
from sourcebook.parse.pdf.struck import mark_crossed, without_struck
from sourcebook.records.errors import RefusedError
from sourcebook.settings.parsing import ParsingSettings

_POINTS = 72 / 25.4  # In a millimetre.
_A4 = "0 0 210 297"
_JOINED = 0.2  # Glyphs nearer than this, in ems, are one word.


class Ofd:
    def __init__(self, data: bytes, limits: ParsingSettings) -> None:
        self._package = zipfile.ZipFile(checked(data, limits))
        self._paths = {path.lower().replace("\\", "/"): path for path in self._package.namelist()}
        if "encryptions.xml" in self._paths:
            raise RefusedError(LOCKED)
        bodies = find_all(xml_of(self._read("OFD.xml")), "DocBody")
        self.about = {
            key.lower(): text for body in bodies[:1] for key, text in stated(find_all(body, "DocInfo/*")).items()
        }
        roots = [_beside("", body.findtext("{*}DocRoot")) for body in bodies]
        documents = [(root, xml_of(self._read(root))) for root in roots]
        self.pages = [(root, whole, page) for root, whole in documents for page in find_all(whole, "Pages/Page")]
        self.attached = any(find(whole, "Attachments") is not None for _, whole in documents)
        self.is_annotated = any(find(whole, "Annotations") is not None for _, whole in documents)
        self.is_sealed = any(find(body, "Signatures") is not None for body in bodies)
        self.has_unread_pictures = False

    def sheet(self, number: int) -> tuple[Sheet, bytes | None]:
        """The page and, if it has no text, its largest picture."""
        root, document, entry = self.pages[number - 1]
        page = xml_of(self._read(_beside(root, entry.get("BaseLoc"))))
        templates = {t.get("ID"): t.get("BaseLoc") for t in find_all(document, "CommonData/TemplatePage")}
        used = (templates[template.get("TemplateID")] for template in find_all(page, "Template"))
        layers = [*(xml_of(self._read(_beside(root, path))) for path in used), page]
        size = page.findtext("{*}Area/{*}PhysicalBox") or document.findtext(".//{*}PhysicalBox") or _A4
        width, height = (side * _POINTS for side in _numbers(size)[2:4])
        sheet = Sheet(number, Area(0, 0, width, height), pymupdf.Matrix(1 / width, 1 / height))
        shown = [thing for layer in layers for thing in layer.iter() if thing.get("Boundary") and _is_shown(thing)]
        strokes = [stroke for thing in shown if name_of(thing) == "PathObject" for stroke in _strokes(thing)]
        glyphs = [glyph for thing in shown if name_of(thing) == "TextObject" for glyph in _glyphs(sheet, thing)]
        _add_words(sheet, glyphs, strokes)
        add_rules(sheet, strokes)
        pictures = [thing for thing in shown if name_of(thing) == "ImageObject"]
        if sheet.words:
            self.has_unread_pictures |= bool(pictures)
            return sheet, None
        self.has_unread_pictures |= len(pictures) > 1
        largest = max(pictures, key=lambda picture: _numbers(picture.get("Boundary"))[2], default=None)
        return sheet, None if largest is None else self._picture(root, document, largest.get("ResourceID"))

    def _picture(self, root: str, document: Element, resource: str) -> bytes | None:
        for listed in (*find_all(document, "CommonData/DocumentRes"), *find_all(document, "CommonData/PublicRes")):
            resources = xml_of(self._read(path := _beside(root, listed.text)))
            for media in find_all(resources, "MultiMedias/MultiMedia"):
                if media.get("ID") == resource:
                    file = posixpath.join(resources.get("BaseLoc", ""), media.findtext("{*}MediaFile").strip())
                    return self._read(_beside(path, file))
        return None

    def _read(self, path: str) -> bytes:
        if path.lower() not in self._paths:
            raise RefusedError(f"it is damaged or is no OFD file: {path} is missing")
        return self._package.read(self._paths[path.lower()])


def _beside(file: str, path: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(file), path.strip())).lstrip("/")


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.replace(",", " ").split()]


def _is_shown(thing: Element) -> bool:
    return thing.get("Visible") != "false" and thing.get("Alpha") != "0"


def _placing(thing: Element) -> pymupdf.Matrix:
    """From an object's own coordinates to points on the page."""
    x, y, *_ = _numbers(thing.get("Boundary"))
    own = pymupdf.Matrix(*_numbers(thing.get("CTM") or "1 0 0 1 0 0"))
    return own * pymupdf.Matrix(1, 0, 0, 1, x, y) * pymupdf.Matrix(_POINTS, _POINTS)


def _steps(written: str | None) -> Iterator[float]:
    """The distances from each glyph to the next. `g 3 4.2` is three of 4.2."""
    words = iter((written or "").split())
    for word in words:
        times = int(next(words)) if word == "g" else 1
        yield from repeat(float(next(words) if word == "g" else word), times)


def _glyphs(sheet: Sheet, thing: Element) -> Iterator[Word]:
    """Those that stand level. Other text goes straight to the sheet."""
    a, b, c, d, e, f = _placing(thing)
    em, codes = float(thing.get("Size")), find_all(thing, "TextCode")
    if abs(b) > 0.2 * abs(a):
        text = "".join(code.text or "" for code in codes)
        if abs(a) > 0.2 * abs(b):
            sheet.watermarks.append(text)
        elif text.strip():
            sheet.turned.append(Word(e, f, e + em * abs(b), f + em * abs(b) * len(text), text, em * abs(b)))
        return
    size, bold, x, y = max(1.0, em * abs(d)), int(thing.get("Weight", 400)) >= 700, 0.0, 0.0
    for code in codes:
        text = re.sub(r"\\([0-9A-Fa-f]{4})", lambda escape: chr(int(escape[1], 16)), code.text or "")
        widths = [em if cue("unspaced").match(glyph) else em / 2 for glyph in text]
        x, y = float(code.get("X", x)), float(code.get("Y", y))
        across = list(islice(_steps(code.get("DeltaX")), len(text)))
        across += [0.0] * len(text) if code.get("DeltaY") and not across else widths[len(across) :]
        ys = accumulate(chain(_steps(code.get("DeltaY")), repeat(0.0)), initial=y)
        for glyph, own, step, left, base in zip(text, widths, across, accumulate(across, initial=x), ys, strict=False):
            x0, top = a * left + c * base + e, b * left + d * base + f - ASCENT * size
            yield Word(x0, top, x0 + a * (step if 0 < step < 2 * own else own), top + size, glyph, size, bold)


def _add_words(sheet: Sheet, glyphs: list[Word], strokes: list[Area]) -> None:
    placed = [(g.y0 + ASCENT * g.size, g.size, {"c": g.text, "bbox": (g.x0, g.y0, g.x1, g.y1)}) for g in glyphs]
    sheet.struck = mark_crossed(placed, [stroke for stroke in strokes if stroke.width > stroke.height])
    for glyph, (*_, marked) in zip(glyphs, placed, strict=True):
        glyph.text = str(marked["c"])
        _add_glyph(sheet, glyph)
    for word in sheet.words:
        word.text = word.text.rstrip()
    sheet.words = without_struck(sheet.words)


def _add_glyph(sheet: Sheet, glyph: Word) -> None:
    last = sheet.words[-1] if sheet.words else None
    if glyph.text.isspace():
        if last:
            last.text += " "
    elif (
        last
        and last.text[-1] != " "
        and last.is_level_with(glyph)
        and -glyph.size < glyph.x0 - last.x1 < _JOINED * glyph.size
    ):
        last.text, last.x1 = last.text + glyph.text, glyph.x1
    else:
        sheet.words.append(glyph)


def _strokes(thing: Element) -> Iterator[Area]:
    placing, last, first = _placing(thing), pymupdf.Point(), pymupdf.Point()
    for verb, given in re.findall(r"([SMLQBAC])([^SMLQBAC]*)", thing.findtext("{*}AbbreviatedData") or ""):
        point = first if verb == "C" else pymupdf.Point(_numbers(given)[-2:]) * placing
        box = pymupdf.Rect(last, point).normalize()
        if verb in "LC" and min(box.width, box.height) < 1:
            yield Area(*box)
        first, last = point if verb in "SM" else first, point
