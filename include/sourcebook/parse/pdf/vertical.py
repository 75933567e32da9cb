"""Chinese that is set in columns, read from the top down and from right to left."""

from statistics import median

from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.glyphs import ASCENT, Glyph, TextLine, TextSpan, glyphs_of

_Column = list[tuple[Glyph, TextSpan]]
_SHORTEST = 3
_SHORTEST_INSET = 6  # Among level text, a few characters under one another are a narrow cell of a table.


def with_columns_as_lines(lines: list[TextLine]) -> list[TextLine]:
    """Whether a font writes downwards or each character was placed by itself, a column becomes a line that runs down.

    A page of such lines is then read as any page that lies on its side.
    """
    runs: list[_Column] = []
    owners: list[list[TextLine]] = []
    for line in lines:
        own = [found for found in glyphs_of([line]) if found[0]["c"].strip()]
        if not own or not (line["wmode"] or (len(own) <= 2 and line["dir"][0] > 0)):
            continue
        if not runs or not _stands_under(own[0], runs[-1][-1][0]):
            runs.append([])
            owners.append([])
        runs[-1] += own
        owners[-1].append(line)
    columns = [at for at, run in enumerate(runs) if len(run) >= _SHORTEST and _is_unspaced(run)]
    if not columns:
        return lines
    if 2 * sum(len(runs[at]) for at in columns) > sum(bool(glyph["c"].strip()) for glyph, _ in glyphs_of(lines)):
        blocks = [[at] for at, run in enumerate(runs) if _is_unspaced(run)]
    else:
        blocks = [block for block in _side_by_side(runs) if block[1:] and len(runs[block[0]]) >= _SHORTEST_INSET]
    made = {id(owners[block[0]][0]): _line([runs[at] for at in block]) for block in blocks}
    used = {id(line) for block in blocks for at in block for line in owners[at]}
    return [made.get(id(line), line) for line in lines if id(line) in made or id(line) not in used]


def _stands_under(found: tuple[Glyph, TextSpan], above: Glyph) -> bool:
    (x0, y0, _, _), size = found[0]["bbox"], found[1]["size"]
    return abs(x0 - above["bbox"][0]) < 0.8 * size and 0.2 * size < y0 - above["bbox"][1] < 1.75 * size


def _is_unspaced(run: _Column) -> bool:
    return 2 * len(cue("unspaced").findall("".join(glyph["c"] for glyph, _ in run))) >= len(run)


def _side_by_side(runs: list[_Column]) -> list[list[int]]:
    blocks: list[list[int]] = []
    for at, run in enumerate(runs):
        step = (runs[at - 1][0][0]["bbox"][0] - run[0][0]["bbox"][0]) / max(run[0][1]["size"], 1) if at else 0
        if 0.8 < step < 3 and _is_unspaced(run) and _is_unspaced(runs[at - 1]):
            blocks[-1].append(at)
        else:
            blocks.append([at])
    return blocks


def _line(columns: list[_Column]) -> TextLine:
    style = columns[0][0][1]
    size, glyphs = style["size"], []
    for column in columns:
        x = median((glyph["bbox"][0] + glyph["bbox"][2]) / 2 for glyph, _ in column)
        for glyph, _ in column:
            y = (glyph["bbox"][1] + glyph["bbox"][3]) / 2
            glyphs.append({**glyph, "bbox": (x - size / 2, y - size / 2, x + size / 2, y + size / 2)})
    x0, y0, x1, y1 = zip(*(glyph["bbox"] for glyph in glyphs), strict=True)
    box = min(x0), min(y0), max(x1), max(y1)
    span = {**style, "chars": glyphs, "bbox": box, "origin": (box[2] - ASCENT * size, box[1])}
    return {"spans": [span], "wmode": 0, "dir": (0.0, 1.0), "bbox": box}
