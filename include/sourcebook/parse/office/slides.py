"""PowerPoint files. Each slide is a page and a section."""

import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pptx import Presentation

from sourcebook.parse.builder import Builder
from sourcebook.parse.numerals import numeral
from sourcebook.parse.office.drawings import add_drawing, run_text
from sourcebook.parse.office.equations import latex_of
from sourcebook.parse.office.items import HIDDEN_SLIDE
from sourcebook.parse.office.ooxml import Element, attribute, find, find_all, name_of, xml_of
from sourcebook.parse.office.package import PICTURES, checked, properties
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import Cell, ParsedDocument
from sourcebook.settings.parsing import ParsingSettings

_TITLES, _FURNITURE = ("title", "ctrTitle"), ("sldNum", "sldImg")
_NUMBER_STYLES = {"alphaLc": "letter", "alphaUc": "LETTER", "romanLc": "roman", "romanUc": "ROMAN"}


def read_pptx(data: bytes, name: str, limits: ParsingSettings) -> ParsedDocument:
    builder, deck = Builder(name), Presentation(checked(data, limits))
    if len(deck.slides) > limits.max_pages:
        raise RefusedError(f"it has more than {limits.max_pages} slides; raise parsing.max_pages")
    titles, pictured = [], []
    for number, slide in enumerate(deck.slides, 1):
        if slide.element.get("show") in ("0", "false"):
            builder.warn(HIDDEN_SLIDE.format(number))
            continue
        builder.page = number
        tree = find(xml_of(slide.part.blob), "cSld/spTree")
        shapes = list(_shapes(tree, {shape.shape_id: (shape.top, shape.left) for shape in slide.placeholders}))
        titles.append(" ".join(line for shape in shapes if _role(shape) in _TITLES for line in _lines(shape)))
        builder.end_section(1)
        builder.heading(titles[-1])
        written = [_add_shape(builder, shape, slide.part) for shape in shapes if _role(shape) not in _TITLES]
        if slide.has_notes_slide:
            notes = _shapes(find(xml_of(slide.notes_slide.part.blob), "cSld/spTree"), {})
            builder.paragraph("\n".join(line for shape in notes for line in _lines(shape)), "footnote")
        if not titles[-1] and not any(written):
            builder.warn(f"Slide {number} has no text")
        if any(next(shape.iter("{*}blip", "{*}oleObj"), None) is not None for shape in shapes):
            pictured.append(str(number))
    if pictured:
        builder.warn(f"{PICTURES} (slides {', '.join(pictured)})")
    stated = properties(zipfile.ZipFile(checked(data, limits)))
    return builder.build(title=(titles and titles[0]) or stated.get("title"), author=stated.get("creator"))


def _shapes(group: Element, inherited: dict[int, tuple[int | None, int | None]]) -> Iterator[Element]:
    """From the top down; the file's own order is that of drawing. A placeholder may have its place from the layout."""

    def place(shape: Element) -> tuple[int, int]:
        offset = next(shape.iter("{*}off"), None)
        if offset is not None:
            return int(offset.get("y")), int(offset.get("x"))
        top, left = inherited.get(int(attribute(next(shape.iter("{*}cNvPr"), None), "id") or 0), (0, 0))
        return top or 0, left or 0

    for shape in sorted(group, key=place):
        if name_of(shape) == "grpSp":
            yield from _shapes(shape, inherited)
        elif name_of(shape) == "AlternateContent":
            yield from _shapes(shape[0], inherited)
        elif name_of(shape) in ("sp", "graphicFrame", "pic") and _role(shape) not in _FURNITURE:
            yield shape


def _role(shape: Element) -> str | None:
    return attribute(find(shape, "nvSpPr/nvPr/ph"), "type")


def _add_shape(builder: Builder, shape: Element, part: Any) -> bool:
    lines, graphics = _lines(shape), find_all(shape, "graphic/graphicData/*")
    for line in lines:
        if line.count("$") == 2 and line[0] == line[-1] == "$" and next(shape.iter("{*}oMath"), None) is not None:
            builder.paragraph(line[1:-1], "formula")
        else:
            builder.paragraph(line, "item" if len(lines) > 1 else "paragraph")
    for graphic in graphics:
        if name_of(graphic) == "tbl":
            builder.table(list(_cells(graphic)))
        elif name_of(graphic) in ("chart", "relIds"):
            add_drawing(builder, xml_of(part.related_part(attribute(graphic, "id") or attribute(graphic, "dm")).blob))
    description = attribute(find(shape, "nvPicPr/cNvPr"), "descr") or ""
    if " " in description and "\\" not in description:  # Otherwise it is the picture's file name.
        builder.paragraph(description, "caption")
    return bool(lines or graphics)


def _cells(table: Element) -> Iterator[Cell]:
    for row, line in enumerate(find_all(table, "tr")):
        for col, cell in enumerate(find_all(line, "tc")):
            if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}:
                rowspan, colspan = int(cell.get("rowSpan", 1)), int(cell.get("gridSpan", 1))
                yield Cell(row=row, col=col, rowspan=rowspan, colspan=colspan, text="\n".join(_lines(cell)))


def _lines(shape: Element) -> list[str]:
    lines: list[str] = []
    counts: Counter[int] = Counter()
    for paragraph in find_all(shape, "txBody/p"):
        if not (text := "".join(map(_inline, paragraph)).strip()):
            continue
        level, numbered = int(attribute(find(paragraph, "pPr"), "lvl") or 0), find(paragraph, "pPr/buAutoNum")
        counts = Counter({at: count for at, count in counts.items() if at < level + (numbered is not None)})
        if numbered is not None:
            number = int(numbered.get("startAt", 1)) + counts[level]
            text = f"{numeral(number, _NUMBER_STYLES.get(numbered.get('type')[:7], 'decimal'))}. {text}"
            counts[level] += 1
        lines.append(text)
    return lines


def _inline(element: Element) -> str:
    match name_of(element):
        case "br":
            return "\n"
        case "m":
            return f"${latex_of(element)}$"
        case "AlternateContent":
            return "".join(map(_inline, element[0]))
    return run_text(element)
