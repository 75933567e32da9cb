"""Charts and SmartArt, which Word and PowerPoint store alike, in parts of their own."""

from sourcebook.parse.builder import Builder
from sourcebook.parse.marks import marked
from sourcebook.parse.office.ooxml import Element, attribute, find, find_all, name_of
from sourcebook.parse.sheets.display import shown
from sourcebook.records.parsed import Cell


def add_drawing(builder: Builder, root: Element) -> None:
    if name_of(root) != "chartSpace":
        for paragraph in root.iter("{*}p"):
            builder.paragraph("".join(run_text(text.getparent()) for text in paragraph.iter("{*}t")), "item")
        return
    series = list(root.iter("{*}ser"))
    labels = [_points(one, "cat") | _points(one, "xVal") for one in series]
    # Series of a scatter chart each have their own x values.
    shared = all(label == labels[0] for label in labels)
    titles = "; ".join(filter(None, map(_text, root.iter("{*}title"))))
    for group in [series] if shared else [[one] for one in series]:
        columns = [_points(one, "cat") | _points(one, "xVal") for one in group[:1]]
        columns += [_points(one, "val") | _points(one, "yVal") for one in group]
        names = ["", *(_text(find(one, "tx")) for one in group)]
        cells = [Cell(row=0, col=col, text=name) for col, name in enumerate(names)]
        cells += [
            Cell(row=at + 1, col=col, text=text) for col, points in enumerate(columns) for at, text in points.items()
        ]
        builder.table(sorted(cells, key=lambda cell: (cell.row, cell.col)), caption=titles, header_rows=1)


def run_text(run: Element) -> str:
    look = find(run, "rPr")
    is_struck = attribute(look, "strike") in ("sngStrike", "dblStrike")
    is_raised = float((attribute(look, "baseline") or "0").rstrip("%")) > 0
    return marked(run.findtext("{*}t") or "", is_struck=is_struck, is_raised=is_raised)


def _text(element: Element | None) -> str:
    return "" if element is None else "".join(run.text or "" for run in element.iter("{*}t", "{*}v"))


def _points(series: Element, role: str) -> dict[int, str]:
    points: dict[int, str] = {}
    for holder in find_all(series, role):
        code = holder.findtext(".//{*}formatCode") or "General"
        for point in holder.iter("{*}pt"):
            at, text = int(point.get("idx")), _text(point)
            if name_of(point.getparent()).startswith("num") and text.lstrip("-")[:1].isdigit():
                text = shown(float(text), point.get("formatCode", code))
            points[at] = f"{text} {points.get(at, '')}".strip()
    return points
