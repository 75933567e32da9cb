"""Sorts a page's vector graphics into rules, shaded areas and curves."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import Any

import pymupdf

from sourcebook.parse.pdf.sheet import Area, Sheet

SNAP = 3.0
"""Rules nearer than this are one rule, and a filled box thinner than this is a rule."""
_STRAIGHT = 1.0
_WHITE = 0.99

Colour = tuple[float, ...]


def turned(turn: pymupdf.Matrix, x0: float, y0: float, x1: float, y1: float) -> Area:
    xs = (turn.a * x0 + turn.c * y0, turn.a * x1 + turn.c * y1)
    ys = (turn.b * x0 + turn.d * y0, turn.b * x1 + turn.d * y1)
    return Area(min(xs), min(ys), max(xs), max(ys))


def add_drawings(sheet: Sheet, paths: list[dict[str, Any]], turn: pymupdf.Matrix) -> None:
    area = partial(turned, turn)
    strokes: list[Area] = []
    fills: list[tuple[Colour, Area]] = []
    for path in paths:
        whole, items = area(*path["rect"]), path["items"]
        boxes = [area(*item[1]) for item in items if item[0] == "re"]
        boxes += [area(*item[1][0], *item[1][3]) for item in items if item[0] == "qu"]
        sides = [area(*item[1], *item[2]) for item in items if item[0] == "l"]
        straight = [side for side in sides if min(side.width, side.height) < _STRAIGHT]
        is_plain = len(boxes) + len(straight) == len(items)
        if not is_plain and min(whole.width, whole.height) > SNAP:
            sheet.curves.append(whole)
        if "s" in path["type"]:
            strokes += straight + [edge for box in boxes for edge in _edges(box)]
        if "f" in path["type"]:
            for box in boxes if len(boxes) == len(items) else [whole]:
                if is_plain or _is_thin(box):
                    fills.append((tuple(path.get("fill") or (0,)), box))
    sheet.shades = [box for colour, box in fills if not _is_thin(box) and min(colour) < _WHITE]
    add_rules(sheet, strokes + _painted_rules(fills))


def _is_thin(box: Area) -> bool:
    return min(box.width, box.height) <= SNAP


def _painted_rules(fills: list[tuple[Colour, Area]]) -> list[Area]:
    """Thin fills, but for those that only continue a shaded row, as the spacer cells of printed web pages do."""
    rows = {(colour, round(box.y0), round(box.y1)) for colour, box in fills if not _is_thin(box)}
    return [box for colour, box in fills if _is_thin(box) and (colour, round(box.y0), round(box.y1)) not in rows]


def add_rules(sheet: Sheet, strokes: list[Area]) -> None:
    """Joins strokes that continue one another, as programs draw a table's border a cell at a time."""
    across = _joined((s.y, s.x0, s.x1) for s in strokes if s.width >= s.height)
    down = _joined((s.x, s.y0, s.y1) for s in strokes if s.width < s.height)
    sheet.across += [Area(start, at, end, at) for at, start, end in across]
    sheet.down += [Area(at, start, at, end) for at, start, end in down]


def snapped(values: Iterable[float]) -> dict[float, float]:
    """Each value with the first of the run of near values that it belongs to."""
    firsts: dict[float, float] = {}
    first = float("-inf")
    for value in sorted(set(values)):
        first = first if value - first <= SNAP else value
        firsts[value] = first
    return firsts


def _edges(box: Area) -> list[Area]:
    level = [Area(box.x0, y, box.x1, y) for y in (box.y0, box.y1)]
    return level + [Area(x, box.y0, x, box.y1) for x in (box.x0, box.x1)]


def _joined(strokes: Iterable[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    given = list(strokes)
    track = snapped(at for at, _, _ in given)
    rules = []
    for at, pieces in groupby(sorted((track[at], start, end) for at, start, end in given), key=lambda s: s[0]):
        runs: list[list[float]] = []
        for _, start, end in pieces:
            if runs and start - runs[-1][1] <= SNAP:
                runs[-1][1] = max(runs[-1][1], end)
            else:
                runs.append([start, end])
        rules += [(at, start, end) for start, end in runs if end - start > 2 * SNAP]
    return rules
