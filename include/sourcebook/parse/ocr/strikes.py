"""Finds the words that a line strikes through, in the upright picture of a line of text.

The darkest smooth path through the letters is traced first. A strike is a stretch of it that looks like one stroke.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

# In pixels, once the line is scaled to this height.
_HEIGHT = 32
_ROWS = np.arange(7, 26)  # Lower is an underline.
_BESIDE = 4  # From the middle of a stroke to the paper beside it.
_REACH = 10  # From there to the ends of the letters.
_SHORTEST = 48  # Longer than any stroke of one character, which can be wider than a tight box is high.
_LONGEST_ARC = 224
_FADE = 3  # At each end of a stroke.
_INWARD = 3  # A stroke runs on past its words more often than it falls short.
_GAP = 11  # What is left between the neighbours of a struck word.
_SNAP = 16  # A pen starts and stops about this near to the ends of the words.

_STEPS = abs(_ROWS[:, None] - _ROWS)
_BENDING = (0.25 * _STEPS + 0.15 * np.minimum(_STEPS, 3) ** 2).astype(np.float32)
_SHADES = 0.25, 0.35, 0.45, 0.6, 0.75  # A pencil or a blurred hairline is paler than the type.
_INKED = 0.4


class _Looks(NamedTuple):
    """What tells a stroke from letters that have run together. It is `bare` where it has paper on both sides."""

    length: float  # The logarithm of it, in heights.
    crossings: float  # Strokes of letters that pass through it, to each height of its length. A dash has none.
    bare_parts: float  # To each height of its length.
    evenness: float  # Its palest point, against its bare parts. Type is paler where it has run together.
    roughness: float  # The change of darkness from one column to the next.
    slope: float
    bending: float
    off_centre: float  # How far the ink of its bare parts lies from the path.
    thickness: float
    mixture: float  # How much the thickness varies, as where bits of letters lie along a stroke.
    tint: float  # How much more coloured it is than the letters that it crosses.


# A logistic regression, fitted to made-up scans of English and Chinese type and to real pages with no strikes.
_WEIGHTS = _Looks(5.4, 3.8, 1.0, 13.5, -35.0, 21.0, -10.6, -6.6, -1.4, 20.0, 31.7)
_SURE = 18.0  # Well above even odds, since nearly all lines have no strike.
_LIKELY = 17.0  # Enough on a line that has one already.


def strikes_in(crop: np.ndarray) -> list[tuple[int, int]]:
    """The first and last column of each."""
    dark, black = _darkness(crop)
    if dark.shape[1] < _SHORTEST or np.median(dark) > 0.6:  # Or light type on a dark ground.
        return []
    path = _trace(dark)
    xs, offsets = np.meshgrid(np.arange(len(path), dtype=np.float32), np.arange(-_REACH, _REACH + 1, dtype=np.float32))
    strip, colour = (cv2.remap(layer, xs, path + offsets, cv2.INTER_LINEAR) for layer in (dark, dark - black))
    scored = sorted(_scored(strip, colour, path), reverse=True)
    is_struck = np.zeros(len(path), bool)
    for score, left, right in scored:
        is_new = is_struck[left:right].mean() < 0.5
        if score > (_LIKELY if is_struck.any() else _SURE) and is_new and not _is_arc(dark, path, left, right):
            is_struck[left:right] = True
    for left, right in _runs(~is_struck):
        is_struck[left:right] = left > 0 and right < len(path) and right - left < _SNAP  # The pen skipped.
    gaps = _runs(np.maximum(strip[: _REACH - _BESIDE + 1], strip[_REACH + _BESIDE :]).max(axis=0) < _INKED)
    scale = crop.shape[1] / len(path)
    return [(round(_snapped(a, 1, gaps) * scale), round(_snapped(b, -1, gaps) * scale)) for a, b in _runs(is_struck)]


def without(crop: np.ndarray, strikes: list[tuple[int, int]]) -> np.ndarray:
    """The rest of the line, closed up. It may be empty."""
    height, width = crop.shape[:2]
    paper = np.percentile(crop, 80, axis=(0, 1)).astype(crop.dtype)
    edges = zip([0, *(right + 1 for _, right in strikes)], [*(left - 1 for left, _ in strikes), width], strict=True)
    kept = [crop[:, left:right] for left, right in edges if right - left > height / 2]
    gap = np.broadcast_to(paper, (height, _GAP * height // _HEIGHT, 3))
    return np.hstack([piece for part in kept for piece in (part, gap)]) if kept else crop[:, :0]


def _darkness(crop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From 0 for paper to 1 for type: in the darkest colour, where a red pen shows, and in the lightest."""
    size = max(2, round(crop.shape[1] * _HEIGHT / len(crop) / 2) * 2), _HEIGHT
    crop = cv2.resize(crop, size, interpolation=cv2.INTER_AREA if len(crop) > _HEIGHT else cv2.INTER_CUBIC)
    darkest, lightest = (extreme.reduce(cv2.split(crop)) for extreme in (np.minimum, np.maximum))
    ink, paper = np.percentile(darkest, (2, 90))
    shades = np.array([paper - darkest, np.percentile(lightest, 90) - lightest], np.float32)
    return tuple(np.clip(shades / float(max(paper - ink, 1)), 0, 1))


def _trace(dark: np.ndarray) -> np.ndarray:
    """The row of the path in each column. It is drawn to thin ink, with letters both over and under it."""
    stems = cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((2 * _BESIDE - 1, 1), np.uint8))
    body = cv2.blur(stems, (3 * _HEIGHT, 1))
    within = np.minimum(body[_ROWS - _BESIDE], body[_ROWS + _BESIDE]) / (body.max(axis=0) + 0.01)
    merit = np.log(dark[_ROWS] + 0.1) + (dark - stems)[_ROWS] / 2 + 2 * np.minimum(within, 0.6)
    totals = (merit[:, ::2] + merit[:, 1::2]).T.copy()
    for x in range(1, len(totals)):
        totals[x] += (totals[x - 1] - _BENDING).max(axis=1)
    path = [totals[-1].argmax()]
    for total in totals[-2::-1]:
        path.append((total - _BENDING[path[-1]]).argmax())
    return cv2.GaussianBlur(np.repeat(_ROWS[path[::-1]], 2).astype(np.float32)[None], (0, 0), 3)[0]


def _scored(strip: np.ndarray, colour: np.ndarray, path: np.ndarray) -> Iterator[tuple[float, int, int]]:
    """The unbroken stretches of the path. `strip` is the picture, straightened along it."""
    along = strip[_REACH - 1 : _REACH + 2].max(axis=0)
    for shade in _SHADES:
        for left, right in _runs(along >= shade):
            inner = slice(left + _FADE, right - _FADE)
            if right - left >= _SHORTEST and (looks := _looks(strip[:, inner], colour[:, inner], path[inner])):
                yield float(np.dot(looks, _WEIGHTS)), left, right


def _looks(strip: np.ndarray, colour: np.ndarray, path: np.ndarray) -> _Looks | None:
    length = (len(path) + 2 * _FADE) / _HEIGHT
    along = strip[_REACH - 1 : _REACH + 2].max(axis=0)
    above, below = (np.minimum(*strip[[_REACH + side * _BESIDE, _REACH + side * (_BESIDE + 1)]]) for side in (-1, 1))
    beside = np.maximum(above, below)
    is_bare = beside < along / 2
    over, under = (len(_runs(side > _INKED)) for side in (above, below))
    crossings = min(over, under) / length
    if crossings < 0.5 or is_bare.sum() < 3:
        return None
    is_highlight = along.min() < np.sort(beside)[len(beside) // 8] + 0.12
    is_underline = under < over / 3
    if is_highlight or is_underline:
        return None
    shade, bare = np.median(along[is_bare]), strip[_REACH - 3 : _REACH + 4, is_bare]
    ink, is_letter = bare.sum(axis=0), strip > _INKED
    is_letter[_REACH - _BESIDE + 1 : _REACH + _BESIDE] = False
    is_letter[is_letter.mean(axis=1) > 0.9] = False  # A black rule beside red type.
    type_colour = colour[is_letter].sum() / max(strip[is_letter].sum(), 1)
    return _Looks(
        length=math.log(length),
        crossings=min(crossings, 2),
        bare_parts=len(_runs(is_bare)) / length,
        evenness=along.min() / shade,
        roughness=abs(np.diff(along)).mean() / shade,
        slope=abs(np.diff(path)).mean(),
        bending=abs(np.diff(path[::4], 2)).mean(),
        off_centre=abs(np.arange(-3, 4) @ bare / ink).mean(),
        thickness=ink.mean() / shade,
        mixture=ink.std() / ink.mean(),
        tint=max(0, colour[_REACH, is_bare].mean() / shade - type_colour),
    )


def _is_arc(dark: np.ndarray, path: np.ndarray, left: int, right: int) -> bool:
    """The rim of a seal, or a loop of a signature, comes into the line and leaves it on the same side."""
    if right - left > _LONGEST_ARC:
        return False
    inked, rows = dark > _INKED, path.round().astype(int)
    return any(
        _leaves(side[:, x:], row) and _leaves(side[:, x::-1], row)
        for x in range(left, right, _GAP)
        for side, row in ((inked, rows[x]), (inked[::-1], _HEIGHT - 1 - rows[x]))
    )


def _leaves(inked: np.ndarray, row: int) -> bool:
    """Whether ink leads from this row of the first column to the top, less steeply than the roof of 个."""
    reached = np.arange(_HEIGHT) == row
    for x, column in enumerate(inked.T[: _LONGEST_ARC // 2]):
        if x % 3:
            reached[:-1] |= reached[1:]
        reached &= column
        if reached[0] or not reached.any():
            break
    return bool(reached[0])


def _snapped(end: int, inward: int, gaps: list[tuple[int, int]]) -> int:
    """Moves the end of a stroke to a gap near it, rather between words than between letters."""
    aim = end + inward * _INWARD
    near = [
        (2 * min(right - left, _GAP) - distance, min(max(end - inward * _FADE, left), right))
        for left, right in gaps
        if (distance := max(left - aim, aim - right, 0)) < _SNAP
    ]
    return max(near, default=(0, end))[1]


def _runs(inked: np.ndarray) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
