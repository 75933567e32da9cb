"""A text layer as MuPDF gives it: lines hold spans of one style, which hold glyphs."""

from collections.abc import Iterable, Iterator
from typing import Any

TextLine = dict[str, Any]
TextSpan = dict[str, Any]
Glyph = dict[str, Any]
Rect = tuple[float, float, float, float]

ASCENT = 0.8
"""Fonts overstate their height, so a word's box is made from its baseline and size."""


def spans_of(lines: Iterable[TextLine]) -> Iterator[TextSpan]:
    return (span for line in lines for span in line["spans"])


def glyphs_of(lines: Iterable[TextLine]) -> Iterator[tuple[Glyph, TextSpan]]:
    return ((glyph, span) for span in spans_of(lines) for glyph in span["chars"])


def text_of(span: TextSpan) -> str:
    return "".join(glyph["c"] for glyph in span["chars"])


def colour_of(span: TextSpan) -> tuple[float, ...]:
    """Red, green and blue from 0 to 1, as they show on white paper."""
    return tuple(1 - span["alpha"] / 255 * (1 - (span["color"] >> shift & 255) / 255) for shift in (16, 8, 0))
