"""OpenDocument texts, sheets and presentations."""

import re
import zipfile
from collections.abc import Iterable, Iterator

from sourcebook.parse.builder import Builder
from sourcebook.parse.office.items import HIDDEN_SLIDE, flat, margins, write
from sourcebook.parse.office.odf_text import TextReader
from sourcebook.parse.office.ooxml import Element, attribute, find, find_all, name_of, xml_of
from sourcebook.parse.office.package import LOCKED, checked, stated
from sourcebook.parse.sheets.hidden import Hidden, add_shown, leave_out_sheet
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings.parsing import ParsingSettings


def read_odf(data: bytes, name: str, limits: ParsingSettings) -> ParsedDocument:
    builder, package = Builder(name), zipfile.ZipFile(checked(data, limits))
    present = package.namelist()
    if "META-INF/manifest.xml" in present and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise RefusedError(LOCKED)
    if "content.xml" not in present:
        raise RefusedError("it is no OpenDocument file, whatever its name says")
    parts = [xml_of(package.read(part)) for part in ("meta.xml", "styles.xml", "content.xml") if part in present]
    reader, body = TextReader(parts, builder, limits), find(parts[-1], "body/*")
    about = stated(find_all(parts[0], "meta/*"))
    title, author = about.get("title"), about.get("initial-creator") or about.get("creator")
    if name_of(body) == "spreadsheet":
        _add_sheets(builder, reader, body)
        return builder.build(author=author).but(title=title)  # A sheet's name is no title.
    if name_of(body) == "text":
        items = list(reader.items(body))
        outer = TextReader(parts[:-1], builder, limits)
        pages = [page for part in parts for page in find_all(part, "master-styles/master-page")]
        items += margins(item for page in pages for item in outer.items(page))
        return builder.build(title=write(builder, items) or title, author=author)
    slides = find_all(body, "page")
    if len(slides) > limits.max_pages:
        raise RefusedError(f"it has more than {limits.max_pages} slides; raise parsing.max_pages")
    titles = [_add_slide(builder, reader, slide, number) for number, slide in enumerate(slides, 1)]
    return builder.build(title=(titles and titles[0]) or title, author=author)


def _add_sheets(builder: Builder, reader: TextReader, body: Element) -> None:
    for sheet in find_all(body, "table"):
        name = attribute(sheet, "name") or ""
        if attribute(reader.properties(sheet, "table"), "display") == "false":
            leave_out_sheet(builder, name)
            continue
        rows, columns = (
            Hidden(at for line, at in _lines(sheet, side) if _is_hidden(line)) for side in ("row", "column")
        )
        notes = [
            note
            for row, down in _lines(sheet, "row")
            for cell, across in _placed(row, "column")
            if down.start not in rows and across.start not in columns
            for note in cell.iter("{*}annotation")
        ]
        for note in list(sheet.iter("{*}annotation")):
            note.getparent().remove(note)
        cells = list(reader.cells(sheet))
        merges = {(c.row, c.col): (c.rowspan, c.colspan) for c in cells if c.rowspan * c.colspan > 1}
        add_shown(builder, name, {(cell.row, cell.col): cell.text for cell in cells}, merges, rows, columns)
        for note in (*notes, *find_all(sheet, "shapes")):
            builder.paragraph(" ".join(map(flat, reader.items(note))), "footnote")


def _lines(sheet: Element, side: str) -> Iterator[tuple[Element, range]]:
    own = (line for line in sheet.iter(f"{{*}}table-{side}") if next(line.iterancestors("{*}table")) is sheet)
    return _placed(own, side)


def _placed(elements: Iterable[Element], side: str) -> Iterator[tuple[Element, range]]:
    """Each with the rows or columns that it stands for."""
    at = 0
    for element in elements:
        yield element, range(at, at := at + int(attribute(element, f"number-{side}s-repeated") or 1))


def _is_hidden(line: Element) -> bool:
    groups = line.iterancestors(f"{{*}}{name_of(line)}-group")
    return attribute(line, "visibility") == "collapse" and not any(attribute(g, "display") == "false" for g in groups)


def _add_slide(builder: Builder, reader: TextReader, slide: Element, number: int) -> str:
    if attribute(reader.properties(slide, "drawing-page"), "visibility") == "hidden":
        builder.warn(HIDDEN_SLIDE.format(number))
        return ""
    builder.page = number
    shapes = sorted(slide, key=lambda shape: (_length(shape, "y"), _length(shape, "x")))
    titles = [shape for shape in shapes if attribute(shape, "class") == "title"]
    title = " ".join(flat(item) for shape in titles for item in reader.items(shape)).strip()
    builder.end_section(1)
    builder.heading(title)
    write(
        builder,
        [i for shape in shapes if shape not in titles and name_of(shape) != "notes" for i in reader.items(shape)],
    )
    notes = (flat(item) for shape in find_all(slide, "notes") for item in reader.items(shape))
    builder.paragraph("\n".join(notes), "footnote")
    return title


def _length(shape: Element, side: str) -> float:
    """In whatever unit the file uses throughout."""
    return float(found[0]) if (found := re.match(r"-?\d+(?:\.\d+)?", attribute(shape, side) or "")) else 0.0
