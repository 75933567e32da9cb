"""Finds the cells that a question names by their row and column, and does the sum that it asks for."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby

from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.cues import cue, kind_cue, kinds_in
from sourcebook.research.read.builtin.question import QUANTITIES, Question
from sourcebook.research.read.builtin.sources import Source
from sourcebook.research.read.builtin.tables import Cell, cells_in
from sourcebook.text.arithmetic import calculate, written
from sourcebook.text.tokens import content_words
from sourcebook.text.vocabulary import vocabulary, weight

_UNASKED_IN_LABEL, _UNASKED_ELSEWHERE = 0.6, 0.1  # What a word costs that names the cell, and that nobody asked for.
_PAIRED = 24  # The likeliest cells, among which two operands are looked for.


def answers(question: Question, sources: Sequence[Source]) -> Iterator[Candidate]:
    """At most one for each document."""
    if question.wants in ("reason", "manner", "definition", "yes_no"):
        return
    cells = sorted(cells_in(sources), key=lambda cell: cell.table.source.passage.hit.version)
    for _, own in groupby(cells, key=lambda cell: cell.table.source.passage.hit.version):
        if found := _Lookup(question, list(own)).answer():
            yield found


class _Lookup:
    def __init__(self, question: Question, cells: list[Cell]) -> None:
        self.question, self.cells = question, cells
        self.words = [word for word in question.words if not cue("unlabelled").fullmatch(word) or self._is_label(word)]
        self.extreme = next(iter(kinds_in(question.core, "extremes")), "") if question.wants == "year" else ""
        self.years = sorted(question.years)
        # A sheet repeats each label and header many times.
        self._holds, self._unasked = cache(self._held), cache(self._count_unasked)

    def answer(self) -> Candidate | None:
        single = self._best(self.cells, *self.years[:1]) if len(self.years) < 2 else None
        if self.extreme:
            return self._year()
        for kind in kinds_in(self.question.core, "sums"):
            asking = {
                w for found in kind_cue("sums", kind).finditer(self.question.core) for w in content_words(found[0])
            }
            if single and all(map(vocabulary(single.frame).has, asking)):
                continue  # The table has done the sum.
            named, self.words = self.words, [word for word in self.words if word not in asking or word == "total"]
            if kind != "total" or len(self.years) > 1 or cue("operand_break").search(self.question.core):
                operands = self._operands(kind)
                if kind != "total" or (operands and self._unexplained(operands) < self._unexplained([single])):
                    return self._sum(kind, operands)
            self.words = named
        if single and self.question.wants not in ("year", "date", "person", "place"):
            return self._candidate([single], _with_unit(single.text, single), "cell")
        if single and single.number is None:
            return self._candidate([single], single.text, "cell")
        each = self._by_year(self.years) if len(self.years) > 1 else []
        listed = "; ".join(f"{max(cell.years)}: {_with_unit(cell.text, cell)}" for cell in each)
        return self._candidate(each, listed, "cell") if each else None

    def _is_label(self, word: str) -> bool:
        return any(vocabulary(cell.label).has(word) for cell in self.cells if cell.column == 1)

    def _named(self, cell: Cell) -> set[str]:
        return (self._holds(cell.group) | self._holds(cell.label) | self._holds(cell.header)).intersection(self.words)

    def _held(self, text: str) -> set[str]:
        return {word for word in self.question.words if vocabulary(text).holds(word)}

    def _count_unasked(self, text: str) -> float:
        words = content_words(re.sub(r"\(.*?\)|（.*?）", " ", text))
        return sum(weight(word) for word in words if not vocabulary(self.question.text).holds(word))

    def _fit(self, cells: Sequence[Cell]) -> float:
        named = sum(map(weight, set().union(*map(self._named, cells))))
        costs = (
            _UNASKED_IN_LABEL * self._unasked(cell.label)
            + _UNASKED_ELSEWHERE * self._unasked(f"{cell.group} {cell.header}")
            for cell in cells
        )
        return named - sum(costs) / len(cells)

    def _unexplained(self, cells: Sequence[Cell | None]) -> float:
        """The share of the question that names neither these cells nor their table."""
        about = " ".join(f"{cell.frame} {cell.table.setting}" for cell in cells if cell)
        return 1 - vocabulary(about).coverage(self.words)

    def _best(self, cells: Sequence[Cell], year: int | None = None) -> Cell | None:
        dated = year and any(cell.years for cell in cells)
        return max(
            (cell for cell in cells if not dated or year in cell.years), key=lambda c: self._fit([c]), default=None
        )

    def _by_year(self, years: Sequence[int]) -> list[Cell]:
        """One line of figures, in each of these years."""
        dated = [cell for cell in self.cells if len(cell.years) == 1 and cell.number is not None]
        last = self._best(dated, years[-1]) if years else None
        line = [cell for cell in dated if last and cell.table is last.table and _alike(cell, last)]
        found = [self._best(line, year) for year in years]
        return [cell for cell in found if cell] if all(found) else []

    def _all_years(self) -> list[int]:
        best = self._best([cell for cell in self.cells if cell.years])
        return sorted({y for cell in self.cells if best and _alike(cell, best) for y in cell.years})

    def _operands(self, kind: str) -> list[Cell]:
        years = self.years
        if kind in ("average", "total") and len(years) == 2 and cue("year_range").search(self.question.core):
            years = list(range(years[0], years[1] + 1))
        if len(years) > 1:
            return self._by_year(years) if kind != "share" and kind != "ratio" else []
        pair = self._pair()
        if pair or kind not in ("change", "percent_change", "average"):
            return pair
        if years:
            return [] if kind == "average" else self._by_year([years[0] - 1, years[0]])
        years = self._all_years()
        return self._by_year(years) if len(years) == 2 or (kind == "average" and len(years) > 1) else []

    def _pair(self) -> list[Cell]:
        """Two cells of one row or column, each named by words of its own, in the order of the question."""
        figures = [c for c in self.cells if c.number is not None and (not c.years or set(self.years) <= c.years)]
        likely = sorted(figures, key=lambda cell: -self._fit([cell]))[:_PAIRED]
        pairs = [
            pair
            for pair in combinations(likely, 2)
            if pair[0].table is pair[1].table and (pair[0].row is pair[1].row or pair[0].column == pair[1].column)
            if self._are_apart(*pair)
        ]
        best = max(pairs, key=self._fit, default=())
        return sorted(best, key=lambda cell: self._place(cell, *(other for other in best if other is not cell)))

    def _place(self, cell: Cell, other: Cell) -> int:
        own = self._named(cell) - self._named(other)
        return min((self.question.text.find(word) for word in own), default=-1)

    def _are_apart(self, a: Cell, b: Cell) -> bool:
        first, second = sorted((self._place(a, b), self._place(b, a)))
        return first >= 0 and bool(cue("operand_break").search(self.question.text[first:second]))

    def _sum(self, kind: str, operands: list[Cell]) -> Candidate | None:
        if not operands or (len(operands) > 2 and kind not in ("average", "total")):
            return None
        if len({cell.unit[0] or "%" * ("%" in cell.text) for cell in operands}) > 1 and kind != "ratio":
            return None
        terms = [f"({cell.number:,})" if (cell.number or 0) < 0 else f"{cell.number:,}" for cell in operands]
        first, last = terms[0], terms[-1]
        in_time = operands[0].years != operands[-1].years
        expression = {
            "change": f"{last} - {first}",
            "difference": f"{last} - {first}" if in_time else f"{first} - {last}",
            "percent_change": f"({last} - {first}) / {first} * 100",
            "share": f"{first} / {last} * 100",
            "ratio": f"{first} / {last}",
            "total": " + ".join(terms),
            "average": f"({' + '.join(terms)}) / {len(terms)}",
        }[kind]
        is_percent = "%" in operands[0].text + operands[0].unit[0]
        if kind == "percent_change" and (is_percent or first.startswith("(")):
            return None  # Points or per cent? And a change from below zero has no agreed sign.
        try:
            result = written(calculate(expression, [cell.text for cell in operands]))
        except ValueError:
            return None
        if kind in ("percent_change", "share") or is_percent:
            result += "%" * (kind != "ratio")
        elif kind != "ratio":
            sign = re.search("[$€£¥]|$", operands[0].text)
            result = _with_unit(re.sub(r"(?=\d)", sign[0] if sign else "", result, count=1), operands[0])
        return self._candidate(operands, result, "sum", expression)

    def _year(self) -> Candidate | None:
        self.words = [word for word in self.words if not kinds_in(word, "extremes")]
        line = self._by_year(self.years if len(self.years) > 1 else self._all_years())
        line.sort(key=lambda cell: cell.number or 0, reverse=self.extreme == "most")
        if len(line) < 2 or line[0].number == line[1].number or cue("threshold").search(self.question.core):
            return None
        return self._candidate(line, str(max(line[0].years)), "sum")

    def _candidate(self, cells: list[Cell], answer: str, method: str, working: str = "") -> Candidate:
        main = cells[0]
        # Another cell that the question names as well leaves the choice to chance.
        others = (c for c in self.cells if c not in cells and c.text != main.text)
        rivals = [c for c in others if not (self.years or len(cells) > 1) or c.years == main.years]
        ahead = self._fit(cells) - max((self._fit([rival, *cells[1:]]) for rival in rivals), default=0)
        if len(cells) > 1 and cells[0].years != cells[1].years:
            ahead = self._fit([main]) - max((self._fit([rival]) for rival in rivals), default=0)
        labels = sum(weight(word) for cell in cells for word in content_words(cell.label))
        signals = {
            "unexplained": self._unexplained(cells),
            "unnamed": 1 - vocabulary(" ".join(cell.frame for cell in cells)).coverage(self.words),
            "unasked": sum(self._unasked(cell.label) for cell in cells) / labels if labels else 1,
            "tied": ahead <= 0,
            "untyped": self.question.wants in QUANTITIES and not re.search(r"\d", answer),
        }
        also = tuple(span for c in cells for span in ((c.row.start, c.row.end), *c.headings, *c.unit[1]))
        frame = " ".join(cell.frame for cell in cells)
        return Candidate(
            main.sentence, main.span, method, written=answer, also=also, working=working, frame=frame, signals=signals
        )


def _alike(a: Cell, b: Cell) -> bool:
    """Whether they differ in nothing but their year."""
    first, second = (re.sub(r"\d{4}", "", f"{cell.group} {cell.label}") for cell in (a, b))
    return a.row is b.row or (first == second and a.column == b.column)


def _with_unit(figure: str, cell: Cell) -> str:
    unit = cell.unit[0]
    return f"{figure} {unit}" if unit[:1].isascii() and unit[:1].isalpha() else figure + unit
