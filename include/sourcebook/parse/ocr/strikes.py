"""Finds the words that a line strikes through, in the upright picture of a line of text."""

import cv2
import numpy as np

# All in heights of the line.
_BAND = 0.3, 0.72  # Lower is an underline.
_SHORTEST = 1.3  # Longer than any stroke of one character.
_THICKEST = 0.17
_GAP = 0.35  # What is left between the neighbours of a struck word.
_LEAST_CROSSINGS = 1.0  # Strokes of letters that pass through the line, to each height of its length. A dash has none.

_CONTRAST = 0.6  # Of that between ink and paper. Letters that run together stay under 0.55.


def strikes_in(crop: np.ndarray) -> list[tuple[int, int]]:
    """The first and last column of each."""
    height = len(crop)
    grey = crop.min(axis=2)  # A red pen is dark in its other colours.
    ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    if ink.mean() > 0.5:  # Light type on a dark ground.
        return []
    top, foot = (round(share * height) for share in _BAND)
    run = np.ones((1, round(_SHORTEST * height) | 1), np.uint8)
    # Two rows together keep a stroke whole where it slopes.
    band = cv2.dilate(ink, np.ones((2, 1), np.uint8))[top:foot]
    long = cv2.morphologyEx(band, cv2.MORPH_OPEN, run, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(long)
    found = []
    for label in range(1, count):
        left, width = boxes[label, 0], boxes[label, 2]
        stroke, columns = labels[:, left : left + width] == label, np.arange(left, left + width)
        upper, lower = top + stroke.argmax(axis=0), foot - 1 - stroke[::-1].argmax(axis=0)
        if np.median(lower - upper) > _THICKEST * height:
            continue
        reach = max(2, round(height / 12))
        above, below = ink[np.maximum(upper - reach, 0), columns], ink[np.minimum(lower + reach, height - 1), columns]
        is_crossed = min(map(_runs, (above, below))) >= _LEAST_CROSSINGS * width / height
        if is_crossed and _is_bare(above | below, height) and _is_drawn(grey, left, left + width):
            found.append((int(left), int(left + width)))
    return sorted(found)


def without(crop: np.ndarray, strikes: list[tuple[int, int]]) -> np.ndarray:
    """The rest of the line, closed up. It may be empty."""
    height, width = crop.shape[:2]
    paper = np.median(crop, axis=(0, 1)).astype(crop.dtype)
    edges = zip([0, *(right + 1 for _, right in strikes)], [*(left - 1 for left, _ in strikes), width], strict=True)
    kept = [crop[:, left:right] for left, right in edges if right - left > height / 2]
    gap = np.broadcast_to(paper, (height, round(_GAP * height), 3))
    return np.hstack([piece for part in kept for piece in (part, gap)]) if kept else crop[:, :0]


def _runs(inked: np.ndarray) -> int:
    return int((np.diff(inked.astype(int), prepend=0) == 1).sum())


def _is_bare(inked: np.ndarray, height: int) -> bool:
    """Between letters a strike stands alone on the paper. Heavy type that has run together does not."""
    return _runs(1 - inked) >= len(inked) / height and bool(inked.mean() < 0.8)


def _is_drawn(grey: np.ndarray, left: int, right: int) -> bool:
    """A strike is as dark as ink all along. Blurred type is paler where it has run together."""
    ink, paper = np.percentile(grey, (2, 90))
    rows = np.minimum(grey[:-1], grey[1:])[:, left + 2 : right - 2]
    palest = np.percentile(rows, 95, axis=1)
    row, apart = int(palest.argmin()), max(2, round(len(grey) / 8))
    beside = min(palest[max(row - apart, 0)], palest[min(row + apart, len(palest) - 1)])
    return bool(beside - palest[row] > _CONTRAST * (paper - ink))
