"""Takes watermarks out of a text layer. They are slanted or pale, and large, tiled or over the text."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from sourcebook.parse.pdf.glyphs import TextLine, TextSpan, colour_of, text_of

_SLANT = 10  # Degrees off the page's edges. A scan's own layer is skewed by less.
_PALE = 0.45  # The mean of red, green and blue.
_LARGE = 1.8  # Times the size of the body.
_TILES = 3


def take_watermarks(lines: list[TextLine]) -> list[str]:
    """Returns their wording."""
    styles: dict[tuple[int, int, int, int], list[TextSpan]] = defaultdict(list)
    for line in lines:
        angle = round(math.degrees(math.atan2(line["dir"][1], line["dir"][0])))
        for span in line["spans"]:
            if span["alpha"] and text_of(span).strip():
                styles[angle, round(span["size"]), span["color"], span["alpha"]].append(span)
    plain = [
        span for (angle, *_), own in styles.items() for span in own if not _is_slanted(angle) and not _is_pale(span)
    ]
    sizes = Counter[int]()
    for span in plain:
        sizes[round(span["size"])] += len(span["chars"])
    body = max(sizes, key=lambda size: sizes[size], default=math.inf)
    found = []
    for (angle, size, _, alpha), own in styles.items():
        is_slanted, is_pale = _is_slanted(angle), _is_pale(own[0])
        if not is_slanted and not is_pale:
            continue
        texts = Counter(" ".join(text_of(span).split()) for span in own)
        tiles = [text for text, count in texts.items() if count >= _TILES]
        is_tiled, is_large = sum(texts[text] for text in tiles) > len(own) / 3, size > _LARGE * body
        if is_slanted:  # So are the headers of narrow columns, but no one of them makes up half.
            is_mark = is_large or is_pale or max(texts.values()) > max(_TILES, len(own) / 2)
            is_mark = is_mark or (len(texts) <= 2 and _lies_over(own, plain))
        else:
            is_mark = (is_tiled and is_large and alpha < 255) or ((is_tiled or is_large) and _lies_over(own, plain))
        if is_mark:
            found += tiles or list(texts)
            for span in own:
                text = " ".join(text_of(span).split())  # The page's edge may have cut a tile short.
                if is_slanted or not tiles or any(text in tile for tile in tiles) or _lies_over([span], plain):
                    span["chars"] = []
    return found


def _is_slanted(angle: int) -> bool:
    return _SLANT < angle % 90 < 90 - _SLANT


def _is_pale(span: TextSpan) -> bool:
    """White type stands on a dark ground, and is not pale."""
    return _PALE < sum(colour_of(span)) / 3 < 0.995


def _lies_over(marks: Sequence[TextSpan], text: Sequence[TextSpan]) -> bool:
    """Whether one of their glyphs takes up the same room as other text."""
    for mark in marks[:200]:
        left, top, right, bottom = mark["bbox"]
        for other in text:
            x0, y0, x1, y1 = other["bbox"]
            if left < x1 and x0 < right and top < y1 and y0 < bottom:
                for a, b, c, d in (glyph["bbox"] for glyph in mark["chars"] if glyph["c"].strip()):
                    across, down = min(c, x1) - max(a, x0), min(d, y1) - max(b, y0)
                    if across > 0.8 * min(c - a, x1 - x0) and down > 0.6 * min(d - b, y1 - y0):
                        return True
    return False
