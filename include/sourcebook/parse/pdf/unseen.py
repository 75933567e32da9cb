"""Finds the glyphs of a text layer that the page does not show: those in the colour of the paper, or painted over.

The order and colours of painting only raise the suspicion. Clips, masks and blending decide what is seen, so a picture
of the page has the last word.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pymupdf

from sourcebook.parse.pdf.glyphs import Rect, TextLine, TextSpan, colour_of, glyphs_of, spans_of, text_of

_SCALE, _LONGEST_SIDE = 2.0, 4000
_FAINTEST = 12  # Of 255: marks that differ less from their ground cannot be read.
_ALIKE = 0.06  # The same for stated colours, from 0 to 1.
_SAMPLE = 40  # Glyphs that are looked at under one patch.
_MOSTLY_PAPER = 0.55
_STROKED = 32  # Among MuPDF's flags of a glyph.


def blank_unseen(page: pymupdf.Page, lines: list[TextLine], paths: list[dict[str, Any]]) -> int:
    """Turns them into spaces, and returns how many there were."""
    view, log = _View(page), page.get_bboxlog()
    covered = set(_painted_over(page, log, view))
    unseen = [
        glyph for glyph, _ in glyphs_of(lines) if covered and _key(ord(glyph["c"][0]), glyph["origin"]) in covered
    ]
    pictured = sum(pymupdf.Rect(box).get_area() for kind, box in log if kind in ("fill-image", "fill-imgmask"))
    spans = [span for span in spans_of(lines) if any(map(str.isalnum, text_of(span)))]
    white = [span for span in spans if min(colour_of(span)) > 1 - _ALIKE]
    if pictured > page.rect.get_area() / 2 and len(white) > len(spans) / 2:
        # A scan's own layer is white or has no colour, and some of its words miss their marks.
        is_layer = sum(not _is_flat(view.pixels(_core(span["bbox"]))) for span in white) > len(white) / 10
        hidden = [] if is_layer else white
    else:
        hidden = [span for span in (*white, *_on_their_own_colour(spans, paths)) if _is_lost(span, view)]
    unseen += [glyph for span in hidden for glyph in span["chars"]]
    count = len({id(glyph) for glyph in unseen if glyph["c"].strip()})
    for glyph in unseen:
        glyph["c"] = " "
    return count


class _View:
    """The page in shades of grey, drawn only if it is looked at."""

    def __init__(self, page: pymupdf.Page) -> None:
        self._page = page
        self._scale = min(_SCALE, _LONGEST_SIDE / max(page.rect.width, page.rect.height, 1))
        self._to_pixels = tuple(page.rotation_matrix * pymupdf.Matrix(self._scale, self._scale))

    @cached_property
    def _picture(self) -> np.ndarray:
        drawn = self._page.get_pixmap(matrix=pymupdf.Matrix(self._scale, self._scale), colorspace=pymupdf.csGRAY)
        return np.frombuffer(drawn.samples, np.uint8).reshape(drawn.height, drawn.width)

    def pixels(self, box: Rect, without: Sequence[Rect] = ()) -> np.ndarray:
        x0, y0, x1, y1 = self._cell(box)
        part = self._picture[y0:y1, x0:x1]
        shown = np.ones(part.shape, bool)
        for left, top, right, bottom in map(self._cell, without):
            shown[max(0, top - y0 - 2) : max(0, bottom - y0 + 2), max(0, left - x0 - 2) : max(0, right - x0 + 2)] = 0
        return part[shown]

    def _cell(self, box: Rect) -> list[int]:
        a, b, c, d, e, f = self._to_pixels
        xs, ys = zip(*((a * x + c * y + e, b * x + d * y + f) for x, y in (box[:2], box[2:])), strict=True)
        return [max(0, int(edge)) for edge in (min(xs), min(ys), max(xs) + 1, max(ys) + 1)]


def _on_their_own_colour(spans: list[TextSpan], paths: list[dict[str, Any]]) -> Iterator[TextSpan]:
    fills = [path for path in paths if len(path.get("fill") or ()) == 3]
    if fills:
        tones, boxes = np.array([path["fill"] for path in fills]), np.array([path["rect"] for path in fills])
        for span in spans:
            if (_holding(boxes, span["bbox"]) & (abs(tones - colour_of(span)).max(axis=1) < _ALIKE)).any():
                yield span


def _is_lost(span: TextSpan, view: _View) -> bool:
    """White on white is lost even where other text crosses it. Text with no colour may stand for a drawn title."""
    pixels = view.pixels(_core(span["bbox"]))
    is_white = span["color"] == 0xFFFFFF and span["alpha"] == 255 and not span["char_flags"] & _STROKED
    return _is_flat(pixels) or (is_white and (pixels > 255 - _FAINTEST).mean() > _MOSTLY_PAPER)


def _painted_over(page: pymupdf.Page, log: list[tuple[str, Rect]], view: _View) -> Iterator[tuple[int, int, int]]:
    order = np.array([at for at, (kind, _) in enumerate(log) if kind in ("fill-path", "fill-image")], int)
    covers = np.array([log[at][1] for at in order]).reshape(-1, 4)
    texts = ((at, box) for at, (kind, box) in enumerate(log) if kind in ("fill-text", "stroke-text"))
    if not any((_meeting(covers, box) & (order > at)).any() for at, box in texts):
        return
    traced = [(span["seqno"], glyph) for span in page.get_texttrace() if span["type"] < 2 for glyph in span["chars"]]
    if not traced:
        return
    when, boxes = np.array([at for at, _ in traced]), np.array([glyph[3] for _, glyph in traced])
    cores = np.stack(_core(boxes.T), axis=1)
    last = {_key(glyph[0], glyph[2]): at for at, glyph in traced}
    for at, (x0, y0, x1, y1) in zip(order, covers, strict=True):
        inside = (cores[:, 0] >= x0) & (cores[:, 1] >= y0) & (cores[:, 2] <= x1) & (cores[:, 3] <= y1)
        under = np.flatnonzero(inside & (when < at))
        if not under.size:
            continue
        # What was written on the patch afterwards tells nothing of what lies under it.
        is_small = boxes[:, 3] - boxes[:, 1] < 2 * (boxes[under, 3] - boxes[under, 1]).max()
        later = boxes[_meeting(boxes, (x0, y0, x1, y1)) & (when > at) & is_small]
        inked = [n for n in under if not chr(traced[n][1][0]).isspace()]
        sample = inked[:: len(inked) // _SAMPLE + 1]
        seen = (view.pixels(tuple(cores[n]), later[_meeting(later, boxes[n])].tolist()) for n in sample)
        # Judged as a whole, since the words of a layer under a scan may each miss their marks.
        if sum(not _is_flat(pixels) for pixels in seen) <= len(sample) / 10:
            keys = (_key(traced[n][1][0], traced[n][1][2]) for n in under)
            yield from (key for key in keys if last[key] < at)


def _key(code: int, origin: Sequence[float]) -> tuple[int, int, int]:
    return code, round(origin[0]), round(origin[1])


def _core(box: Any) -> Rect:
    """The middle of a glyph or a span, clear of its neighbours' ink."""
    x0, y0, x1, y1 = box
    across, down = np.minimum(x1 - x0, y1 - y0) / 5, (y1 - y0) / 4
    return x0 + across, y0 + down, x1 - across, y1 - down


def _is_flat(pixels: np.ndarray) -> bool:
    return not pixels.size or int(pixels.max()) - int(pixels.min()) < _FAINTEST


def _meeting(boxes: np.ndarray, box: Sequence[float]) -> np.ndarray:
    """Which boxes share an area with `box` that is thicker than a rule."""
    across = np.minimum(boxes[:, 2], box[2]) - np.maximum(boxes[:, 0], box[0])
    return (across > 0) & (np.minimum(boxes[:, 3], box[3]) - np.maximum(boxes[:, 1], box[1]) > 2)


def _holding(boxes: np.ndarray, box: Sequence[float]) -> np.ndarray:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return (boxes[:, 0] < x) & (x < boxes[:, 2]) & (boxes[:, 1] < y) & (y < boxes[:, 3])
