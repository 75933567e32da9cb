"""Turns a picture upright and reads its lines of text and its rules."""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from sourcebook.parse.cues import CUES
from sourcebook.parse.ocr.engines import Engine
from sourcebook.parse.ocr.strikes import strikes_in, without

Corners = tuple[float, float, float, float]

_DETECTED_PIXELS = 1_500_000  # A page at 125 dpi: enough to find small print, which is then read at full size.
_DETECTED_WIDTH = 960  # A long screenshot is narrow, and must not be shrunk as a page of its area would be.
_LINE_SHAPE = 2.5  # A box this much longer than it is thick shows which way its text runs.
_LEAST_SKEW = 0.2  # Degrees. Less is not worth the blur of turning.
_PROBES = 3  # Lines that are read both ways up.
_SURE = 0.95  # Upside-down text is not read with this confidence.
_WIDEST_SPACE = 0.9  # Times the height of the line.
_MARGIN = 16  # Pixels of paper around the picture: text that touches the edge is not found.


class ScanLine(NamedTuple):
    box: Corners
    thickness: float
    text: str
    confidence: float


class Scan(NamedTuple):
    """In the pixels of the upright picture."""

    size: tuple[int, int]
    back: np.ndarray
    """The affine map, 2 by 3, to the pixels of the picture as it was given."""
    lines: list[ScanLine]
    turned: list[ScanLine]
    rules: list[Corners]
    struck: bool = False


def as_bgr(image: Image.Image) -> np.ndarray:
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def read_scan(image: Image.Image, engine: Engine, page_share: float = 1.0) -> Scan:
    """`page_share` is the part of a page's area that the picture shows."""
    given = as_bgr(image)
    quads = _detect(given, engine, math.sqrt(page_share))
    if not len(quads):
        return Scan(image.size, np.eye(2, 3), [], [], [])
    angle = _direction(quads)
    upright, turn = _turn(given, angle)
    if _is_upside_down(upright, cv2.transform(quads, turn), engine):
        upright, turn = _turn(given, angle + 180)
    boxes = [_ordered(quad) for quad in cv2.transform(quads, turn)]
    usual = float(np.median([min(_sides(quad)) for quad in boxes]))
    rules = _rules(upright, usual)
    tall = [_sides(quad)[1] > 2 * max(_sides(quad)[0], usual) for quad in boxes]
    level = [
        part for quad, is_tall in zip(boxes, tall, strict=True) if not is_tall for part in _cut(upright, quad, rules)
    ]
    crops: list[tuple[np.ndarray, np.ndarray]] = []
    struck = False
    for quad in level:
        crop = _crop(upright, quad)
        through = [rule for rule in rules if _runs_through(rule, quad)]
        # A rule of a table or of the paper reaches far beyond the words that it crosses.
        is_ruled = any(x0 < quad[0, 0] - 2 * usual and quad[1, 0] + 2 * usual < x1 for x0, _, x1, _ in through)
        if not is_ruled and (
            strikes := [span for span in strikes_in(crop) if not _is_type(crop[:, slice(*span)], engine)]
        ):
            crop, struck, rules = without(crop, strikes), True, [rule for rule in rules if rule not in through]
        crops += [(quad, crop)] if crop.size else []
    read = engine.recognise([crop for _, crop in crops]) if crops else []
    lines = [_line(quad, *reading) for (quad, _), reading in zip(crops, read, strict=True)]
    turned = []
    for quad in (quad for quad, is_tall in zip(boxes, tall, strict=True) if is_tall):
        crop = _crop(upright, quad)
        readings = engine.recognise([np.rot90(crop).copy(), np.rot90(crop, -1).copy()])
        turned.append(_line(quad, *max(readings, key=lambda reading: reading[1])))
    return Scan((upright.shape[1], upright.shape[0]), cv2.invertAffineTransform(turn), lines, turned, rules, struck)


def _is_type(crop: np.ndarray, engine: Engine) -> bool:
    """Whether a short stroke is only that of characters which have one of their own."""
    return 0 < crop.shape[1] < 5 * len(crop) and bool(CUES["own_stroke"].search(engine.recognise([crop])[0][0]))


def _runs_through(rule: Corners, quad: np.ndarray) -> bool:
    (x0, y0, x1, y1), (left, top), (right, foot) = rule, quad.min(axis=0), quad.max(axis=0)
    return bool(x0 < right and left < x1 and abs(y0 + y1 - top - foot) < (foot - top) / 2 and y1 - y0 < x1 - x0)


def _detect(image: np.ndarray, engine: Engine, extent: float) -> np.ndarray:
    height, width = image.shape[:2]
    wanted = max(math.sqrt(_DETECTED_PIXELS / (width * height)), _DETECTED_WIDTH / min(width, height))
    scale = min(1.0, max(0.5, wanted * extent))
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    paper = np.median(small[::8, ::8], axis=(0, 1)).tolist()
    padded = cv2.copyMakeBorder(small, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT, value=paper)
    return ((engine.detect(padded) - _MARGIN) / scale).astype(np.float32)


def _sides(quad: np.ndarray) -> tuple[float, float]:
    return math.dist(quad[0], quad[1]), math.dist(quad[0], quad[3])


def _direction(quads: np.ndarray) -> float:
    """The angle of the lines, from -90 to 90 degrees."""
    runs = []
    for quad in quads:
        width, height = _sides(quad)
        if max(width, height) > _LINE_SHAPE * min(width, height):
            runs.append(complex(*(quad[1 if width > height else 3] - quad[0])))
    if not runs:
        return 0.0
    # Squaring doubles the angles, which makes a line and its reverse the same.
    doubled, lengths = np.array(runs) ** 2, np.abs(runs)
    mean = (doubled / lengths).sum() or 1
    offsets = np.angle(doubled / mean)
    order = np.argsort(offsets)
    middle = order[np.searchsorted(np.cumsum(lengths[order]), lengths.sum() / 2)]
    angle = math.degrees(np.angle(doubled[middle]) / 2)
    square = 90.0 * round(angle / 90)
    return square if abs(angle - square) < _LEAST_SKEW else angle


def _turn(image: np.ndarray, angle: float) -> tuple[np.ndarray, np.ndarray]:
    height, width = image.shape[:2]
    turn = cv2.getRotationMatrix2D((0, 0), angle, 1)
    corners = cv2.transform(np.array([[[0, 0], [width, 0], [0, height], [width, height]]], np.float32), turn)[0]
    turn[:, 2] -= corners.min(axis=0)
    across, down = np.ptp(corners, axis=0).round().astype(int)
    return cv2.warpAffine(image, turn, (across, down), borderMode=cv2.BORDER_REPLICATE), turn


def _is_upside_down(image: np.ndarray, quads: np.ndarray, engine: Engine) -> bool:
    """Decided for the page, by reading its longest lines: a classifier's verdict on each line errs too often."""
    longest = sorted(map(_ordered, quads), key=lambda quad: _sides(quad)[0] / (_sides(quad)[1] + 1))[-_PROBES:]
    crops = [crop[:, : 12 * len(crop)] for crop in (_crop(image, quad) for quad in longest)]

    def merit(readings: list[tuple[str, float]]) -> float:
        return sum(confidence * len(text) for text, confidence in readings)

    upright = engine.recognise(crops)
    if all(confidence > _SURE and len(text) > 5 for text, confidence in upright):
        return False
    return merit(engine.recognise([np.rot90(crop, 2).copy() for crop in crops])) > 1.1 * merit(upright)


def _ordered(quad: np.ndarray) -> np.ndarray:
    """Clockwise from the top left."""
    by_x = sorted(quad.tolist())
    left, right = sorted(by_x[:2], key=lambda point: point[1]), sorted(by_x[2:], key=lambda point: point[1])
    return np.array([left[0], right[0], right[1], left[1]], np.float32)


def _crop(image: np.ndarray, quad: np.ndarray) -> np.ndarray:
    width, height = (max(2, round(side)) for side in _sides(quad))
    flat = np.array([[0, 0], [width, 0], [0, height]], np.float32)
    back = cv2.getAffineTransform(flat, quad[[0, 1, 3]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, back, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _line(quad: np.ndarray, text: str, confidence: float) -> ScanLine:
    (x0, y0), (x1, y1) = quad.min(axis=0).tolist(), quad.max(axis=0).tolist()
    return ScanLine((x0, y0, x1, y1), _sides(quad)[1], text.strip(), confidence)


def _rules(image: np.ndarray, line_height: float) -> list[Corners]:
    """Thin runs of ink that are longer than any stroke of a letter."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    ink = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 25)
    length = max(8, round(line_height))
    rules: list[Corners] = []
    # Thickening across the run first keeps a rule whole where it wavers.
    for thicken, run in (((3, 1), (1, 4 * length)), ((1, 3), (round(1.3 * length), 1))):
        kept = cv2.morphologyEx(cv2.dilate(ink, np.ones(thicken, np.uint8)), cv2.MORPH_OPEN, np.ones(run, np.uint8))
        for x, y, width, height, area in cv2.connectedComponentsWithStats(kept)[2][1:].tolist():
            if area / max(width, height) < max(6, length / 3) and _is_solid(ink[y : y + height, x : x + width]):
                rules.append((x, y, x + width, y + height))
    return rules


def _is_solid(ink: np.ndarray) -> bool:
    return bool(ink.any(axis=int(ink.shape[0] > ink.shape[1])).mean() > 0.95)


def _cut(image: np.ndarray, quad: np.ndarray, rules: list[Corners]) -> list[np.ndarray]:
    """Cuts a line where it runs through the wall between two cells, or across a gutter."""
    crop = _crop(image, quad)[..., 1]
    height, width = crop.shape
    left, top, foot = quad[0, 0], quad[:, 1].min(), quad[:, 1].max()
    gaps = [(x0 - left, x1 - left) for x0, y0, x1, y1 in rules if y0 <= top and foot <= y1 and y1 - y0 > 1.5 * height]
    contrast = np.ptp(crop, axis=0)
    inked = np.flatnonzero(contrast > contrast.max() / 3)
    room = height / 5
    gaps += [(a + room, b - room) for a, b in pairwise(inked.tolist()) if b - a > _WIDEST_SPACE * height]
    pieces, start = [], 0.0
    for opening, closing in sorted(gap for gap in gaps if height / 2 < gap[0] and gap[1] < width - height / 2):
        pieces += [(start, opening)] if opening - start > height / 3 else []
        start = max(start, closing)
    upper, lower = (quad[1] - quad[0]) / width, (quad[2] - quad[3]) / width
    return [
        np.array([quad[0] + a * upper, quad[0] + b * upper, quad[3] + b * lower, quad[3] + a * lower], np.float32)
        for a, b in [*pieces, (start, width)]
    ]
