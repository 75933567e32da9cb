"""Leaves out the words that a line, a thin box or an annotation strikes through."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pymupdf

from sourcebook.parse.pdf.drawings import turned
from sourcebook.parse.pdf.glyphs import Glyph, TextLine, glyphs_of
from sourcebook.parse.pdf.sheet import Area, Word

_STRUCK = "\u2063"  # Holds a struck glyph's place until words are made.
_LOWEST, _HIGHEST = 0.14, 0.56  # In ems over the baseline. Lower is an underline.
_THICKEST, _OVERSHOOT = 0.25, 1.2  # In ems. A rule of a table or a chart reaches far beyond the words that it crosses.


def mark_struck(page: pymupdf.Page, level: list[TextLine], paths: list[dict[str, Any]], turn: pymupdf.Matrix) -> int:
    """Returns the number of glyphs. The lines have been turned already."""
    strokes = list(_strokes(page, paths, turn))
    return mark_crossed(((span["origin"][1], span["size"], glyph) for glyph, span in glyphs_of(level)), strokes)


def mark_crossed(placed: Iterable[tuple[float, float, Glyph]], strokes: Sequence[Area]) -> int:
    """Each glyph comes after its baseline and its size."""
    if not strokes:
        return 0
    glyphs = sorted((found for found in placed if found[2]["c"].strip()), key=lambda found: found[0])
    baselines, largest = [found[0] for found in glyphs], max((found[1] for found in glyphs), default=0)
    count = 0
    for stroke in strokes:
        near = glyphs[bisect_left(baselines, stroke.y) : bisect_right(baselines, stroke.y + _HIGHEST * largest)]
        crossed = [
            (glyph, size)
            for baseline, size, glyph in near
            if _LOWEST < (baseline - stroke.y) / size < _HIGHEST
            and stroke.height < _THICKEST * size
            and stroke.x0 < (glyph["bbox"][0] + glyph["bbox"][2]) / 2 < stroke.x1
        ]
        if not any(glyph["c"].isalnum() for glyph, _ in crossed):
            continue
        left, right = min(glyph["bbox"][0] for glyph, _ in crossed), max(glyph["bbox"][2] for glyph, _ in crossed)
        is_whole = stroke.width > 0.7 * (right - left)
        if is_whole and max(left - stroke.x0, stroke.x1 - right) < _OVERSHOOT * crossed[0][1]:
            for glyph, _ in crossed:
                count += glyph["c"] != _STRUCK
                glyph["c"] = _STRUCK
    return count


def without_struck(words: list[Word]) -> list[Word]:
    """A struck word's neighbour takes its room, since a gap would read as one between columns."""
    kept: list[Word] = []
    room: Word | None = None
    for word in words:
        if room and _touches(room, word):
            word.x0 = room.x0
        word.text, room = word.text.replace(_STRUCK, ""), None
        if word.text:
            kept.append(word)
        elif kept and _touches(kept[-1], word):
            kept[-1].x1 = word.x1
        else:
            room = word
    return kept


def _touches(left: Word, right: Word) -> bool:
    return left.is_level_with(right) and abs(right.x0 - left.x1) < right.size


def _strokes(page: pymupdf.Page, paths: list[dict[str, Any]], turn: pymupdf.Matrix) -> Iterator[Area]:
    for path in paths:
        is_stroked = "s" in path["type"]
        if min(path.get("color" if is_stroked else "fill") or (0,)) > 0.9:
            continue
        parts = [
            item[1] if item[0] == "re" else (*item[1], *item[2]) for item in path["items"] if item[0] in ("l", "re")
        ]
        x0, y0, x1, y1 = path["rect"]
        # The sides of a frame or of a filled shape are no strokes of their own.
        are_apart = all(item[0] == ("l" if is_stroked else "re") for item in path["items"])
        for part in parts if are_apart and min(x1 - x0, y1 - y0) > 3 else [path["rect"]]:
            box = turned(turn, *part)
            if box.width > max(2, 2 * box.height):
                half = (path.get("width") or 0) / 2 if is_stroked else 0
                yield Area(box.x0, box.y0 - half, box.x1, box.y1 + half)
    for annotation in page.annots([pymupdf.PDF_ANNOT_STRIKE_OUT]):
        corners = annotation.vertices or list(annotation.rect.quad)
        for at in range(0, len(corners) - 3, 4):
            box = Area(*(pymupdf.Quad(corners[at : at + 4]).rect * turn))
            yield Area(box.x0, box.y, box.x1, box.y)
