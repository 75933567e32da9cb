"""Writes a displayed formula as LaTeX, from where its glyphs stand: fractions, limits, exponents and indices."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from sourcebook.parse import latex
from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.sheet import Area, Word, bounds

_OPERATORS = "∑∏∐∫∬∮⋃⋂"
_SMALLER = 0.87  # Of the size of the formula's own type.
_AXIS = 0.28  # A fraction's bar stands this many ems over the baseline.
_MOST_GLYPHS = 400


@dataclass(eq=False)
class _Term:
    text: str
    x0: float
    x1: float
    base: float
    size: float
    hangs: bool = False
    """A tall bracket, which is drawn down from where it is placed."""
    after_space: bool = False

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2


class _UnclearError(Exception):
    pass


def as_latex(words: Sequence[Word], rules: Sequence[Area]) -> str | None:
    """None where nothing is stacked, or where it is not clear what belongs to what."""
    if not all(word.glyphs for word in words):
        return None
    terms = [
        _Term(
            unicodedata.normalize("NFKC", glyph["c"]),
            *(glyph["bbox"][0], glyph["bbox"][2], span["origin"][1], span["size"]),
            hangs=bool(cue("hanging_font").search(span["font"])),
            after_space=not at,
        )
        for word in words
        for at, (glyph, span) in enumerate(word.glyphs)
        if glyph["c"].isprintable()
    ]
    box = bounds(words)
    bars = [rule for rule in rules if box.holds(rule) and rule.width < box.width + words[0].size]
    if not 0 < len(terms) <= _MOST_GLYPHS or max(t.base for t in terms) - min(t.base for t in terms) < 1:
        return None
    try:
        for bar in sorted(bars, key=lambda bar: bar.width):
            terms = _with_fraction(terms, bar)
        return r" \\ ".join(map(_row, _rows(terms)))
    except _UnclearError:
        return None


def _with_fraction(terms: list[_Term], bar: Area) -> list[_Term]:
    within = [term for term in terms if bar.x0 < term.x < bar.x1]
    size = max((term.size for term in within), default=0)
    above = [term for term in within if 0 < bar.y - term.base < 1.3 * size]
    below = [term for term in within if 0 < term.base - bar.y < 1.6 * size]
    if not above or not below:  # A root, or a bar over a letter.
        raise _UnclearError
    whole = _Term(
        latex.fraction(_row(above), _row(below)), bar.x0, bar.x1, bar.y + _AXIS * size, size, after_space=True
    )
    return [whole, *(term for term in terms if term not in above and term not in below)]


def _main_size(terms: Sequence[_Term]) -> float:
    return max((term.size for term in terms if not term.hangs and term.text not in _OPERATORS), default=0)


def _rows(terms: list[_Term]) -> list[list[_Term]]:
    size = _main_size(terms)
    bases: list[float] = []
    for term in sorted(terms, key=lambda term: term.base):
        is_main = term.size > _SMALLER * size and not term.hangs and term.text not in _OPERATORS
        if is_main and (not bases or term.base - bases[-1] > 0.4 * size):
            if bases and term.base - bases[-1] < 1.1 * size:
                raise _UnclearError
            bases.append(term.base)
    if not bases:
        raise _UnclearError
    rows: dict[float, list[_Term]] = {base: [] for base in bases}
    for term in terms:
        rows[min(bases, key=lambda base: abs(base - term.base - term.hangs * size))].append(term)
    return list(rows.values())


def _row(terms: list[_Term]) -> str:
    size = _main_size(terms)
    terms = sorted(terms, key=lambda term: term.x)
    main = [term for term in terms if term.size > _SMALLER * size or term.hangs or term.text in _OPERATORS]
    level = [term.base for term in main if not term.hangs and term.text not in _OPERATORS]
    if not level or max(level) - min(level) > 0.5 * size:
        raise _UnclearError
    base = sorted(level)[len(level) // 2]
    scripts: dict[_Term, list[_Term]] = {term: [] for term in main}
    for run in _runs([term for term in terms if term not in scripts], base, size):
        limited = (t for t in main if t.text in _OPERATORS and run[0].x0 < t.x1 and t.x0 < run[-1].x1)
        owner = next(limited, None) or next((term for term in reversed(main) if term.x < run[0].x), None)
        if owner is None:
            raise _UnclearError
        scripts[owner] += run
    written, last = "", None
    for term in main:
        above = [script for script in scripts[term] if script.base < base - 0.1 * size]
        below = [script for script in scripts[term] if script not in above]
        is_apart = last is not None and term.after_space and term.x0 - last.x1 > 0.15 * size
        written += " " * is_apart + (term.text if term.text.startswith("\\frac") else latex.symbols(term.text))
        written = written.rstrip() if scripts[term] else written
        written += (f"_{{{_row(below)}}}" if below else "") + (f"^{{{_row(above)}}}" if above else "")
        last = max([term, *scripts[term]], key=lambda one: one.x1)
    return re.sub(" +", " ", written).strip()


def _runs(small: list[_Term], base: float, size: float) -> list[list[_Term]]:
    """Small type that stands together, over the baseline or under it."""
    runs: list[list[_Term]] = []
    for is_above in (True, False):
        last = None
        for term in (term for term in small if (term.base < base - 0.1 * size) == is_above):
            if not last or term.x0 - last.x1 > 0.3 * size or abs(term.base - last.base) > 0.6 * size:
                runs.append([])
            runs[-1].append(last := term)
    return runs
