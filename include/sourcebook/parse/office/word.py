"""Word documents, as they read with every tracked change accepted."""

import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sourcebook.parse.builder import Builder
from sourcebook.parse.marks import marked
from sourcebook.parse.office.equations import latex_of
from sourcebook.parse.office.items import (
    COMMENTS,
    FONT_SIGNS,
    HIDDEN,
    Item,
    Paragraph,
    Table,
    flat,
    items_of,
    margins,
    unstyled,
    write,
)
from sourcebook.parse.office.numbering import Numbering, Styles
from sourcebook.parse.office.ooxml import Element, attribute, find, find_all, is_on, name_of, value, xml_of
from sourcebook.parse.office.package import PICTURES, checked, properties
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import Cell, ParsedDocument
from sourcebook.settings.parsing import ParsingSettings

# Deleted text, formatting, ruby readings, and the copy of a drawing that is kept for older versions of Word.
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt", "Fallback"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

ReadPart = Callable[[bytes, str, str | None], ParsedDocument]
"""Reads an embedded file, given its name and media type."""


@dataclass
class _Attached:
    """What a paragraph anchors, to be written after it."""

    boxes: list[Element] = field(default_factory=list)
    notes: list[tuple[str, Element]] = field(default_factory=list)


def read_docx(data: bytes, name: str, limits: ParsingSettings, read_part: ReadPart) -> ParsedDocument:
    builder, package = Builder(name), zipfile.ZipFile(checked(data, limits))
    reader = _Reader(package, builder, read_part)
    outer = (xml_of(package.read(path)) for path in reader.related("header") + reader.related("footer"))
    items = [*reader.items(find(reader.document, "body")), *margins(i for part in outer for i in reader.items(part))]
    title = write(builder, items)
    if reader.related("comments"):
        builder.warn(COMMENTS)
    stated = properties(package)
    return builder.build(title=title or stated.get("title"), author=stated.get("creator"))


class _Reader:
    def __init__(self, package: zipfile.ZipFile, builder: Builder, read_part: ReadPart) -> None:
        self._package, self._builder, self._read_part = package, builder, read_part
        self._links = self._links_of("")
        main = self.related("officeDocument")[0]
        self._links = self._links_of(main)
        self.document = xml_of(package.read(main))
        self._styles = Styles(self._part("styles"))
        self._numbering = Numbering(self._part("numbering"), self._styles)
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in find_all(self._part(f"{kind}s"), kind)
        }
        self._note_count = 0
        self._cells_open = 0
        self._waiting: list[Item] = []

    def related(self, kind: str) -> list[str]:
        return [path for role, path in self._links.values() if role == kind]

    def items(self, parent: Element) -> Iterator[Item]:
        joined = ""
        for child in _within(parent, "p", "tbl", "altChunk"):
            if name_of(child) == "altChunk":
                yield from self._embedded(child)
            elif name_of(child) == "tbl":
                yield self._table(child)
            else:
                attached = _Attached()
                text = joined + self._text(child, attached)
                # With its mark deleted, a paragraph runs on into the next and takes no number.
                runs_on = any(find(child, f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
                joined = text if runs_on else ""
                if not runs_on:
                    yield self._paragraph(child, text)
                for box in attached.boxes:
                    yield from self.items(box)
                for mark, note in attached.notes:
                    body = " ".join(flat(item).strip() for item in self._nested(note))
                    self._waiting.append(Paragraph(f"{mark} {body}", "footnote"))
            if not self._cells_open:
                waiting, self._waiting = self._waiting, []
                yield from waiting
        if joined:
            yield Paragraph(joined, "paragraph")

    def _embedded(self, chunk: Element) -> Iterator[Item]:
        """Programs that make reports put in a web page, an RTF or another DOCX, and leave it to Word to merge it."""
        try:
            _, path = self._links[attribute(chunk, "id") or ""]
            listed = xml_of(self._package.read("[Content_Types].xml"))
            types = {kind.get("PartName") or kind.get("Extension"): kind.get("ContentType") for kind in listed}
            media_type = types.get(f"/{path}") or types.get(path.rpartition(".")[2])
            document = self._read_part(self._package.read(path), path, media_type)
        except (KeyError, RefusedError) as error:
            cause = "it is missing" if isinstance(error, KeyError) else error
            self._builder.warn(f"A part that was inserted from another file was not read: {cause}")
            return
        for warning in document.warnings:
            self._builder.warn(warning)
        yield from items_of(document)

    def _nested(self, parent: Element) -> list[Item]:
        self._cells_open += 1
        items = list(self.items(parent))
        self._cells_open -= 1
        return items

    def _paragraph(self, element: Element, text: str) -> Paragraph:
        label, style = self._numbering.next_label(element), self._styles.name(element)
        text = text if "code" in style or "preformatted" in style else text.strip()
        if re.fullmatch(r"\$[^$]+\$", text) and next(element.iter("{*}oMath"), None) is not None:
            return Paragraph(text[1:-1], "formula")
        text = f"{label} {text}" if label and text else text
        if style == "title":
            return Paragraph(text, "heading", 0)
        if level := self._styles.heading_level(element):
            return Paragraph(text, "heading", level)
        if style == "caption":
            return Paragraph(text, "caption")
        if "code" in style or "preformatted" in style:
            return Paragraph(text, "code")
        if style.startswith("toc "):
            return Paragraph(text, "item")
        runs = [run for run in element.iter("{*}r") if (run.findtext("{*}t") or "").strip()]
        return unstyled(text, is_listed=bool(label), is_bold=bool(runs) and all(is_on(run, "rPr/b") for run in runs))

    def _text(self, element: Element, attached: _Attached) -> str:
        return "".join(self._inline(child, attached) for child in element if name_of(child) not in _UNSEEN)

    def _inline(self, element: Element, attached: _Attached) -> str:
        match name := name_of(element):
            case "t":
                return element.text or ""
            case "r":
                return self._run(element, attached)
            case "sym":
                code = int(attribute(element, "char") or "0", 16) & 0xFF
                return FONT_SIGNS.get(attribute(element, "font") or "", {}).get(code) or self._unknown_sign()
            case "oMath" | "oMathPara":
                return f"${formula}$" if (formula := latex_of(element)) else ""
            case "checkBox":
                return "☒" if is_on(element, "checked" if find(element, "checked") is not None else "default") else "☐"
            case "footnoteReference" | "endnoteReference":
                note = self._notes.pop((name.removesuffix("Reference"), attribute(element, "id")), None)
                if note is not None:
                    self._note_count += 1
                    attached.notes.append((f"[{self._note_count}]", note))
                    return attached.notes[-1][0]
            case "txbxContent":
                attached.boxes.append(element)
                return ""
            case "chart" | "relIds":
                if link := self._links.get(attribute(element, "id" if name == "chart" else "dm") or ""):
                    self._waiting.append(self._package.read(link[1]))
            case "blip" | "imagedata":
                self._builder.warn(PICTURES)
            case "textpath":
                return element.get("string", "")
        return _SIGNS.get(name) or self._text(element, attached)

    def _run(self, run: Element, attached: _Attached) -> str:
        if is_on(run, "rPr/vanish"):
            self._builder.warn(HIDDEN)
            return ""
        text = self._text(run, attached)
        is_struck = is_on(run, "rPr/strike") or is_on(run, "rPr/dstrike")
        return marked(text, is_struck=is_struck, is_raised=value(run, "rPr/vertAlign") == "superscript")

    def _unknown_sign(self) -> str:
        self._builder.warn("A sign in a symbol font was not recognised and stands as \ufffd")
        return "\ufffd"

    def _table(self, table: Element) -> Table:
        cells: list[Cell] = []
        above: dict[int, int] = {}
        rows = [row for row in _within(table, "tr") if find(row, "trPr/del") is None]
        for number, row in enumerate(rows):
            col = int(value(row, "trPr/gridBefore") or 0)
            for element in _within(row, "tc"):
                width = int(value(element, "tcPr/gridSpan") or 1)
                text = "\n".join(line for item in self._nested(element) if (line := flat(item).strip()))
                if _continues(element, "vMerge") and col in above:
                    top = cells[above[col]]
                    cells[above[col]] = top.model_copy(
                        update={"rowspan": number - top.row + 1, "text": f"{top.text}\n{text}".strip()}
                    )
                elif _continues(element, "hMerge") and cells and not text:
                    cells[-1] = cells[-1].model_copy(update={"colspan": cells[-1].colspan + width})
                else:
                    above[col] = len(cells)
                    cells.append(Cell(row=number, col=col, colspan=width, text=text))
                col += width
        repeated = sum(is_on(row, "trPr/tblHeader") for row in rows)
        return Table(cells, repeated if 1 < repeated < len(rows) else None)

    def _links_of(self, part: str) -> dict[str, tuple[str, str]]:
        """A part's relationships by id, each as its role and the path of its target."""
        folder, name = posixpath.split(part)
        listing, present = posixpath.join(folder, "_rels", f"{name}.rels"), set(self._package.namelist())
        links = xml_of(self._package.read(listing)) if listing in present else ()
        paths = ((link, posixpath.normpath(posixpath.join("/", folder, link.get("Target")))[1:]) for link in links)
        return {link.get("Id"): (link.get("Type").rpartition("/")[2], path) for link, path in paths if path in present}

    def _part(self, kind: str) -> Element | None:
        return next((xml_of(self._package.read(path)) for path in self.related(kind)), None)


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """Children of those names, also from inside content controls and tracked insertions."""
    for child in parent:
        if name_of(child) in names:
            yield child
        elif name_of(child) not in _UNSEEN:
            yield from _within(child, *names)


def _continues(cell: Element, merge: str) -> bool:
    return find(cell, f"tcPr/{merge}") is not None and value(cell, f"tcPr/{merge}") != "restart"
