"""The text of an OpenDocument file, as it reads with every tracked change accepted."""

from collections.abc import Iterator
from functools import cache

from sourcebook.parse.builder import Builder
from sourcebook.parse.marks import marked
from sourcebook.parse.numerals import numeral
from sourcebook.parse.office.items import COMMENTS, HIDDEN, Item, Paragraph, Table, flat, unstyled
from sourcebook.parse.office.ooxml import Element, attribute, find, find_all, name_of
from sourcebook.parse.office.package import PICTURES
from sourcebook.parse.sheets.layout import check_cells
from sourcebook.records.parsed import Cell
from sourcebook.settings.parsing import ParsingSettings

# Deleted text is kept apart, under `tracked-changes`.
_UNSEEN = {"tracked-changes", "ruby-text", "page-number", "page-count", "title", "desc", "forms", "number"}
_SIGNS = {"tab": "\t", "line-break": "\n"}
_NUMBER_STYLES = {"a": "letter", "A": "LETTER", "i": "roman", "I": "ROMAN", "一": "chinese", "①": "circled"}
_DEEPEST_STYLE = 20


class TextReader:
    def __init__(self, parts: list[Element], builder: Builder, limits: ParsingSettings) -> None:
        """`parts` hold the styles. A later one's stand in for an earlier one's."""
        self._builder, self._limits = builder, limits
        named = (style for part in parts for style in part.iter("{*}style", "{*}list-style", "{*}outline-style"))
        self._styles = {(name_of(style), attribute(style, "name")): style for style in named}
        self._outline = next((style for (kind, _), style in self._styles.items() if kind == "outline-style"), None)
        self._counts: dict[str | None, list[int]] = {}
        self._notes: list[Item] = []
        self._cells = self._note_count = 0
        self._format = cache(self._format_of)

    def items(self, parent: Element, label: str = "", lists: tuple[str | None, int] = (None, 0)) -> Iterator[Item]:
        for child in parent:
            name = name_of(child)
            if name in ("p", "h"):
                yield self._paragraph(child, label)
                label, notes, self._notes = "", self._notes, []
                yield from notes
            elif name == "list":
                yield from self._list(child, *lists)
            elif name == "table":
                yield Table(list(self.cells(child)), None)
            elif name in ("image", "object", "object-ole"):
                self._builder.warn(PICTURES)
            elif name == "annotation":
                self._builder.warn(COMMENTS)
            elif attribute(child, "display") == "none":
                self._builder.warn(HIDDEN)
            elif name not in _UNSEEN and not name.endswith("-source"):
                yield from self.items(child)

    def cells(self, table: Element) -> Iterator[Cell]:
        """A sheet writes a million empty rows as one, with a count."""
        number = 0
        for row in _rows(table):
            filled, col = [], 0
            for cell in row:
                times = _count(cell, "number-columns-repeated")
                if name_of(cell) == "table-cell" and (text := self._cell_text(cell)):
                    check_cells(self._cells + times, self._limits)
                    spans = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
                    filled += [(at, *spans, text) for at in range(col, col + times)]
                col += times
            times = _count(row, "number-rows-repeated")
            self._cells += times * len(filled)
            check_cells(self._cells, self._limits)
            for at in range(number, number + times) if filled else ():
                yield from (Cell(row=at, col=c, rowspan=down, colspan=across, text=t) for c, down, across, t in filled)
            number += times

    def properties(self, element: Element, kind: str) -> Element | None:
        """Those of its own style."""
        style = self._styles.get(("style", attribute(element, "style-name")))
        return None if style is None else find(style, f"{kind}-properties")

    def _cell_text(self, cell: Element) -> str:
        if day := attribute(cell, "date-value"):  # As it is shown, 03/04/25 does not say which is the month.
            return day.removesuffix("T00:00:00").replace("T", " ")
        return "\n".join(line for item in self.items(cell) if (line := flat(item).strip()))

    def _list(self, element: Element, outer: str | None, level: int) -> Iterator[Item]:
        name = attribute(element, "style-name") or outer
        goes_on = attribute(element, "continue-numbering") == "true" or attribute(element, "continue-list")
        if not level and not goes_on:
            self._counts.pop(name, None)
        for item in element:
            is_counted = name_of(item) == "list-item" and len(item) and name_of(item[0]) != "list"
            style, start = self._styles.get(("list-style", name)), attribute(item, "start-value")
            label = self._label(style, name, level + 1, start) if is_counted else ""
            yield from self.items(item, label, (name, level + 1))

    def _label(self, style: Element | None, name: str | None, level: int, start: str | None) -> str:
        levels = {_count(entry, "level"): entry for entry in (() if style is None else style)}
        counts = self._counts.setdefault(name, [])
        if len(counts) >= level:
            counts[level - 1 :] = [counts[level - 1] + 1]
        counts += [_count(levels.get(at), "start-value") for at in range(len(counts) + 1, level + 1)]
        counts[-1] = int(start) if start else counts[-1]
        own = levels.get(level)
        if not attribute(own, "num-format"):
            return "-" if own is not None and name_of(own) == "list-level-style-bullet" else ""
        shown = range(max(1, level - _count(own, "display-levels") + 1), level + 1)
        forms = ((at, attribute(levels.get(at), "num-format")) for at in shown)
        number = ".".join(numeral(counts[at - 1], _NUMBER_STYLES.get(form[0], "decimal")) for at, form in forms if form)
        return f"{attribute(own, 'num-prefix') or ''}{number}{attribute(own, 'num-suffix') or ''}".strip()

    def _paragraph(self, element: Element, label: str) -> Paragraph:
        look = self._format(attribute(element, "style-name"))
        runs = list(self._runs(element, look))
        text = "".join(text for text, _ in runs).strip()
        level = _count(element, "outline-level") if name_of(element) == "h" else 0
        if level and not label and attribute(element, "is-list-header") != "true":
            label = self._label(self._outline, None, level, None)
        text = f"{label} {text}" if label and text else text
        if level or "Title" in look:
            return Paragraph(text, "heading", level)
        if "Caption" in look:
            return Paragraph(text, "caption")
        return unstyled(text, is_listed=bool(label), is_bold=all(bold for text, bold in runs if text.strip()))

    def _runs(self, element: Element, look: dict[str, str]) -> Iterator[tuple[str, bool]]:
        """Each piece of text, and whether it is bold."""
        yield self._run(element.text, look)
        for child in element:
            name = name_of(child)
            if name == "s" or name in _SIGNS:
                yield _SIGNS.get(name, " "), False
            elif name == "note":
                self._note_count += 1
                mark, waiting, self._notes = f"[{self._note_count}]", self._notes, []
                body = " ".join(flat(item) for part in find_all(child, "note-body") for item in self.items(part))
                self._notes = [*waiting, Paragraph(f"{mark} {body}", "footnote")]
                yield mark, True
            elif name in ("frame", "custom-shape", "g", "rect"):
                waiting, self._notes = self._notes, []
                self._notes = [*waiting, *self.items(child)]
            elif name == "annotation":
                self._builder.warn(COMMENTS)
            elif name not in _UNSEEN - {"title"} and attribute(child, "is-hidden") != "true":
                yield from self._runs(child, look | self._format(attribute(child, "style-name")))
            yield self._run(child.tail, look)

    def _run(self, text: str | None, look: dict[str, str]) -> tuple[str, bool]:
        text = (text or "").replace("\n", " ")
        if text.strip() and look.get("display") == "none":
            self._builder.warn(HIDDEN)
            return "", False
        is_struck = look.get("text-line-through-style", "none") != "none"
        is_raised = not look.get("text-position", "0").startswith(("0", "-", "sub"))
        return marked(text, is_struck=is_struck, is_raised=is_raised), look.get("font-weight") == "bold"

    def _format_of(self, name: str | None) -> dict[str, str]:
        """A style's properties of text, with those that it inherits, and the names of the styles that give them."""
        look: dict[str, str] = {}
        for _ in range(_DEEPEST_STYLE):
            if name is None or (style := self._styles.get(("style", name))) is None:
                break
            own = find(style, "text-properties")
            look = {key.rpartition("}")[2]: said for key, said in (() if own is None else own.items())} | look
            look[name], name = "", attribute(style, "parent-style-name")
        return look


def _rows(parent: Element) -> Iterator[Element]:
    for child in parent:
        if name_of(child) == "table-row":
            yield child
        elif name_of(child) in ("table-header-rows", "table-rows", "table-row-group"):
            yield from _rows(child)


def _count(element: Element | None, name: str) -> int:
    return int(attribute(element, name) or 1)
