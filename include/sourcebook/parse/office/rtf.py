"""Rich Text, as it reads with every tracked change accepted.

The libraries that read RTF give deleted and hidden text as if it stood, and 10³ as 103.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from sourcebook.parse.builder import Builder
from sourcebook.parse.cues import CUES
from sourcebook.parse.decoding import codec_of_page
from sourcebook.parse.marks import marked
from sourcebook.parse.office.items import (
    COMMENTS,
    FONT_SIGNS,
    HIDDEN,
    Item,
    Paragraph,
    Table,
    flat,
    margins,
    unstyled,
    write,
)
from sourcebook.parse.office.package import PICTURES
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import Cell, ParsedDocument

_TOKEN = re.compile(rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_DEEPEST = 500
_SIGNS = {
    **{"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "emspace": " ", "enspace": " "},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-"},
    **{"nestcell": ", ", "nestrow": "\n"},
}
_UNREAD = {"colortbl", "stylesheet", "nonshppict", "shprslt", "sp", "fldinst", "nonesttables", "xe", "tc", "operator"}
_WARNED = {"pict": PICTURES, "objdata": PICTURES, "annotation": COMMENTS}
# Groups whose text goes elsewhere than into the running text.
_APART = re.compile("footnote|shptxt|title|author|(?:head|foot)er[lrf]?|fonttbl|info")
_OPTIONAL_BUT_READ = ("shpinst", "footnote", "nesttableprops")
_SWITCHES = {
    "b": "bold",
    "strike": "struck",
    "striked": "struck",
    "v": "hidden",
    "deleted": "deleted",
    "super": "raised",
}
_CODE_PAGES = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255}
_CODE_PAGES |= {178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}


@dataclass
class _Flow:
    """The running text, or that of a note, a box or a margin."""

    kind: str
    items: list[Item] = field(default_factory=list)
    runs: list[tuple[frozenset[str], str]] = field(default_factory=list)
    after: list[Item] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    row: list[str] = field(default_factory=list)
    edges: list[tuple[int, str]] = field(default_factory=list)
    """Each cell's right edge, and how it is merged."""
    rows: list[list[tuple[str, int, str]]] = field(default_factory=list)


@dataclass
class _Group:
    flow: _Flow
    marks: frozenset[str] = frozenset()
    font: int = 0
    stand_ins: int = 1
    """How many characters follow each Unicode one, for readers that cannot show it."""
    level: int = 0
    in_table: bool = False
    is_unread: bool = False


def read_rtf(data: bytes, name: str) -> ParsedDocument:
    if not data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rt"):
        raise RefusedError("it is no RTF file, whatever its name says")
    builder = Builder(name)
    reader = _Reader(builder)
    title = write(builder, [*reader.read(data), *margins(reader.outer)])
    said = {key: text for key, text in reader.about.items() if not CUES["placeholder"].search(text)}
    return builder.build(title=title or said.get("title"), author=said.get("author"))


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self.outer: list[Item] = []
        self.about: dict[str, str] = {}
        self._builder, self._groups = builder, [_Group(_Flow("body"))]
        self._bytes = bytearray()
        self._default_font = 0
        self._pages: dict[int, int] = {}
        self._font_names: dict[int, str] = {}
        self._page, self._skip, self._notes, self._merge, self._is_optional = 1252, 0, 0, "", False

    def read(self, data: bytes) -> list[Item]:
        at = data.index(b"{")
        while token := _TOKEN.search(data, at):
            at, (word, number, hexed, symbol, brace, text) = token.end(), token.groups()
            if hexed or text or (symbol and symbol in b"\\{}"):
                given = bytes.fromhex(hexed.decode()) if hexed else text or symbol
                self._bytes += b"" if self._groups[-1].is_unread else given[self._skip :]
                self._skip = max(0, self._skip - len(given))
                continue
            self._flush()
            if word == b"bin":
                at += max(0, int(number or 0))
            elif brace == b"{":
                self._groups.append(replace(self._groups[-1]))
                if len(self._groups) > _DEEPEST:
                    raise RefusedError(f"its groups are nested more than {_DEEPEST} deep")
            elif brace:
                self._close(self._groups.pop())
                if len(self._groups) == 1:
                    return self._groups[0].flow.items
            elif not self._groups[-1].is_unread:
                self._control((word or symbol).decode("latin-1"), int(number) if number else None)
        raise RefusedError("it is truncated; copy or download it again")

    def _control(self, word: str, number: int | None) -> None:
        group, was_optional, self._is_optional = self._groups[-1], self._is_optional, word == "*"
        if word in _WARNED:
            self._builder.warn(_WARNED[word])
        if word in _UNREAD or word in _WARNED or (was_optional and word not in _OPTIONAL_BUT_READ):
            group.is_unread = True
        elif _APART.fullmatch(word):
            group.flow, group.marks, group.level, group.in_table = _Flow(word), frozenset(), 0, False
        elif word in _SIGNS:
            self._add(_SIGNS[word])
        elif word in ("up", "dn"):  # A mark of its own, since `\up0` does not end `\super`.
            is_up = word == "up" and (number is None or number > 0)
            group.marks = group.marks | {"up"} if is_up else group.marks - {"up"}
        elif word in _SWITCHES:
            group.marks = group.marks - {_SWITCHES[word]} if number == 0 else group.marks | {_SWITCHES[word]}
        else:
            self._set(group, word, number or 0)

    def _set(self, group: _Group, word: str, number: int) -> None:
        flow = group.flow
        match word:
            case "u":
                self._add(chr(number % 0x10000))
                self._skip = group.stand_ins
            case "uc":
                group.stand_ins = number
            case "ansicpg":
                self._page = number
            case "f":
                group.font = number
            case "deff":
                group.font = self._default_font = number
            case "fcharset" if number in _CODE_PAGES:
                self._pages[group.font] = _CODE_PAGES[number]
            case "plain":
                group.marks, group.font = group.marks & {"label"}, self._default_font
            case "nosupersub" | "sub":
                group.marks -= {"raised"}
            case "listtext" | "pntext":
                group.marks |= {"label"}
            case "pard":
                group.level, group.in_table = 0, False
            case "outlinelevel" if number < 9:
                group.level = number + 1
            case "intbl":
                group.in_table = True
            case "par" | "sect" | "\n" | "\r" if "deleted" not in group.marks:
                self._end_paragraph(group)
            case "cell":
                self._end_paragraph(replace(group, in_table=True))
                flow.row, flow.lines = [*flow.row, "\n".join(flow.lines)], []
            case "trowd":
                flow.edges = []
            case "clvmrg" | "clmrg":
                self._merge = word
            case "cellx":
                flow.edges.append((number, self._merge))
                self._merge = ""
            case "row":
                edges = [*flow.edges, *((10**6 + at, "") for at in range(len(flow.row)))]
                flow.rows.append([(text, *edge) for text, edge in zip(flow.row, edges, strict=False)])
                flow.row = []

    def _flush(self) -> None:
        if self._bytes:
            group = self._groups[-1]
            signs = {} if group.flow.kind == "fonttbl" else FONT_SIGNS.get(self._font_names.get(group.font, ""), {})
            if signs:
                self._add("".join(signs.get(byte) or chr(byte) for byte in self._bytes))
            else:
                self._add(self._bytes.decode(codec_of_page(self._pages.get(group.font, self._page)), "replace"))
        self._bytes.clear()
        self._skip = 0

    def _add(self, text: str) -> None:
        group = self._groups[-1]
        if group.flow.kind == "fonttbl":
            self._font_names.setdefault(group.font, text.strip("; "))
        elif "hidden" in group.marks:
            self._builder.warn(HIDDEN)
        elif "deleted" not in group.marks:
            if "\uf000" < text[0] < "\uf100":  # A symbol font's sign, by its place in that font.
                signs = FONT_SIGNS.get(self._font_names.get(group.font, ""), {})
                text = signs.get(ord(text[0]) & 0xFF, "•" if "label" in group.marks else text)
            group.flow.runs.append((group.marks, text))

    def _end_paragraph(self, group: _Group) -> None:
        flow = group.flow
        runs = [(marks, "".join(text for _, text in run)) for marks, run in groupby(flow.runs, lambda run: run[0])]
        text = (
            "".join(_shown(*run) for run in runs).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
        )
        flow.runs = []
        if group.in_table:
            flow.lines += [text] if text else []
            return
        if flow.rows:
            flow.items.append(_table(flow.rows))
        is_bold = all("bold" in marks for marks, text in runs if text.strip() and "label" not in marks)
        plain = unstyled(text, is_listed=any("label" in marks for marks, _ in runs), is_bold=is_bold)
        flow.items += [Paragraph(text, "heading", group.level) if group.level else plain, *flow.after]
        flow.rows, flow.after = [], []

    def _close(self, group: _Group) -> None:
        flow, around = group.flow, self._groups[-1].flow
        if flow is around and len(self._groups) > 1:
            return
        self._end_paragraph(replace(group, in_table=False))
        text = " ".join(map(flat, flow.items)).strip()
        if flow.kind == "footnote":
            self._notes += 1
            around.runs.append((frozenset({"bold"}), f"[{self._notes}]"))
            around.after.append(Paragraph(f"[{self._notes}] {text}", "footnote"))
        elif flow.kind == "shptxt":
            around.after += flow.items
        elif flow.kind.startswith(("header", "footer")):
            self.outer += flow.items
        elif flow.kind in ("title", "author") and text:
            self.about[flow.kind] = text


def _shown(marks: frozenset[str], text: str) -> str:
    if "label" in marks:
        is_bullet = len(label := text.strip()) == 1 and (label == "o" or not label.isalnum())
        return f"{'-' if is_bullet else label} " if label else ""
    return marked(text, is_struck="struck" in marks, is_raised=bool(marks & {"raised", "up"}))


def _table(rows: list[list[tuple[str, int, str]]]) -> Table:
    """Columns are told by where cells end."""
    columns = {edge: at + 1 for at, edge in enumerate(sorted({edge for row in rows for _, edge, _ in row}))}
    cells: list[Cell] = []
    above: dict[int, int] = {}
    for number, row in enumerate(rows):
        col = 0
        for text, edge, merge in row:
            width = max(1, columns[edge] - col)
            if merge == "clvmrg" and col in above and not text:
                cells[above[col]] = cells[above[col]].but(rowspan=number - cells[above[col]].row + 1)
            elif merge == "clmrg" and col and not text:
                cells[-1] = cells[-1].but(colspan=cells[-1].colspan + width)
            else:
                above[col] = len(cells)
                cells.append(Cell(row=number, col=col, colspan=width, text=text))
            col += width
    return Table(cells, None)
