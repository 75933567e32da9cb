"""A report as headings, paragraphs, lists and tables, which every format then writes in its own way."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from sourcebook.records.drafts import Check
from sourcebook.records.reports import STUDIES, Claim, Evidence, Matrix, MatrixCell, Report
from sourcebook.reports.checks import finding_lines, verdict_in_words
from sourcebook.research.sections import caveat, label, short_name
from sourcebook.research.wording import say, spoken
from sourcebook.text.sentences import one_line

# In a conclusion, numbers in brackets cite evidence, except within a source's own words.
_CITATIONS = re.compile(r"“[^”]*”|((?:\[\d+\])+)")
_ITEM = re.compile(r"[-*•o] |\d{1,2}[.)] |[(（](?:[a-z]|\d{1,2}|[一二三四五六七八九十]+)[)）]")
_BREAK = re.compile(rf"(?<![a-z,-])\n\s*\n|\n\s*(?={_ITEM.pattern})")
_PAPER_COLUMNS = 6
_SENTENCES = 4  # Of a paragraph.


class Piece(NamedTuple):
    text: str
    cites: tuple[int, ...] = ()
    """The numbers of the evidence that is cited after it."""


Line = Sequence[Piece]


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "paragraph", "note", "label", "quote", "item", "table"]
    """A `label` says whose the next quote is. Only an `item` or a `quote` may hold line breaks."""
    line: Line = ()
    rows: Sequence[Sequence[Line]] = ()
    """Of a table. The first holds the headers."""

    def on_paper(self) -> Iterator["Block"]:
        """A table that is too wide for a page comes in several, each with its first column."""
        if self.kind != "table":
            yield self
        for at in range(1, len(self.rows[0]) if self.rows else 0, _PAPER_COLUMNS):
            yield Block("table", rows=[[row[0], *row[at : at + _PAPER_COLUMNS]] for row in self.rows])


def numbers(report: Report) -> dict[str, int]:
    """The citation number of each piece of evidence."""
    return {evidence.id: number for number, evidence in enumerate(report.evidence, 1)}


def plain(line: Line) -> str:
    return "".join(text + "".join(f"[{number}]" for number in cites) for text, cites in line).strip()


class Layout:
    def __init__(self, report: Report) -> None:
        self.report, self.word = report, partial(say, report.language)
        self.evidence, self._numbers = {each.id: each for each in report.evidence}, numbers(report)
        self.title = one_line(report.standalone)
        if (matrix := report.matrix) and matrix.columns[1:] and report.question.startswith(matrix.columns[0]):
            self.title = self.word("matrix_title", columns=len(matrix.columns))
        self.sources_heading = self.word("heading_references" if report.sections else "heading_sources")
        is_shown = report.kind != "checklist"
        self.quoted = {claim.evidence[0] for claim in report.claims if claim.verbatim and is_shown}
        self.quoted |= {key for check in report.checks for key in check.evidence if not report.matrix}
        """Evidence that stands in the body word for word, which the references need not repeat."""

    @property
    def headline(self) -> str:
        report, status = self.report, self.word(f"status_{self.report.status}")
        if report.kind in (*STUDIES, "matrix") and (report.claims or report.matrix):
            kind = self.word("kind_digest" if report.digest and report.kind == "study" else f"kind_{report.kind}")
            return kind if report.status in ("answered", "unconfirmed") else f"{kind} · {status}"
        if report.checks:
            return self.word("kind_factcheck")
        is_finding = report.timeline or any(claim.heading for claim in report.claims)  # The conclusion gives it.
        if not report.answer or is_finding or report.status == "conflict":
            return status
        return self.word("labelled", label=status, answer=one_line(report.answer))

    @property
    def footer(self) -> str:
        report, usage = self.report, self.report.usage
        footer = self.word("footer", id=report.report_id, revision=report.revision, day=report.as_of)
        used = self.word("usage" if usage.cost is None else "usage_cost", **dict(usage), tokens=usage.tokens)
        return f"{footer} {used}" if usage.calls else footer

    def blocks(self) -> Iterator[Block]:
        report, word, is_study = self.report, self.word, bool(self.report.sections)
        summary = [claim for claim in report.claims if claim.heading is None] if is_study else []
        yield from [Block("heading", [Piece(word("heading_summary"))])] * bool(summary)
        yield Block("paragraph", self._cited(report.conclusion))
        if report.matrix:
            yield self._matrix(report.matrix)
        if report.table:
            yield from [Block("heading", [Piece(word("heading_comparison"))])] * is_study
            yield self._table()
        if report.checklist:
            yield self._checklist()
        elif is_study:
            yield from self._sections()
        elif report.checks and not report.matrix:
            yield from self._list(word("heading_checks"), map(self._check, report.checks))
        elif not (report.matrix or report.timeline):
            for heading in dict.fromkeys(claim.heading for claim in report.claims):
                own = (claim for claim in report.claims if claim.heading == heading)
                yield from self._list(heading or word("heading_claims"), map(self._claim, own))
        events = ([self._piece(f"{event.when}  {event.text}", event.evidence)] for event in report.timeline)
        yield from self._list(word("heading_timeline"), events)
        chains = ([self._piece(" →" * bool(at), [key]) for at, key in enumerate(chain)] for chain in report.chains)
        yield from self._list(word("heading_chains"), chains)
        yield from self._list(word("heading_disagreements" if is_study else "heading_conflicts"), self._conflicts())
        gaps = () if report.checklist else report.gaps
        yield from self._list(word("heading_open" if is_study else "heading_gaps"), map(self._cited, gaps))
        yield from self._list(word("heading_notices"), ([Piece(one_line(notice))] for notice in report.notices))

    def reference(self, evidence: Evidence, *, with_trust: bool = True) -> str:
        word = self.word
        if evidence.purged:
            return word("tombstone")
        days = {"published": evidence.published, "effective": evidence.effective, "removed_on": evidence.removed_on}
        trust = {name: "–" if value is None else f"{value:.2f}" for name, value in evidence.trust_parts}
        facts = (
            evidence.publisher,
            None if (evidence.identifier or "") in (evidence.title or "") else evidence.identifier,
            evidence.title or short_name(evidence.document),
            evidence.section.removeprefix(evidence.title or "").strip(" >"),
            evidence.page and word("page", page=evidence.page),
            evidence.commit and word("commit", file=evidence.file, commit=evidence.commit[:12]),
            evidence.lines and word("lines", lines="–".join(map(str, dict.fromkeys(evidence.lines)))),
            *(word(name, day=day) for name, day in days.items() if day),
            word(f"validity_{evidence.standing}"),
            evidence.snippet and word("snippet_label"),
            with_trust and word("trust", **trust),
        )
        return one_line(" · ".join(str(fact) for fact in facts if fact))

    def quotation(self, evidence: Evidence) -> str:
        """Empty where the body has it, or it is purged."""
        if evidence.purged or evidence.id in self.quoted:
            return ""
        headers = f"({one_line(evidence.context)}) " if evidence.context else ""
        start, end = evidence.best or (0, len(evidence.quote))
        before, best, after = evidence.quote[:start], evidence.quote[start:end], evidence.quote[end:]
        return headers + self.word("quoted", text=one_line(f"{before}⟦{best}⟧{after}" if before or after else best))

    def cell(self, cell: MatrixCell) -> Line:
        word = self.word
        missing = word("cell_unconfirmed" if cell.status == "unconfirmed" else "not_found")
        said = self._piece(spoken(self.report.language, cell.answer) if cell.answer else missing, cell.evidence)
        validities = (self.evidence[key].standing for key in cell.evidence[:1] if cell.answer)
        remarks = [word(f"validity_{each}") for each in validities if each not in ("in_force", "unknown")]
        remarks += [word("cell_partial")] * (cell.status in ("partial", "conflict") and not remarks)
        remarks += [word("corrected_by", by=cell.corrected_by)] * bool(cell.corrected_by)
        remark = word("and_next").join(remarks)
        return [said, Piece(f" {word('aside', text=remark)}")] if remark else [said]

    def _piece(self, text: str, evidence: Iterable[str]) -> Piece:
        cites = tuple(self._numbers[key] for key in evidence)
        return Piece(re.sub(r"\s*\n\s*", " ", text) + " " * bool(cites), cites)

    def _cited(self, text: str) -> Line:
        pieces, at, text = [], 0, one_line(text)
        for found in _CITATIONS.finditer(text):
            cites = tuple(map(int, re.findall(r"\d+", found[1] or "")))
            if cites and all(0 < number <= len(self._numbers) for number in cites):
                pieces.append(Piece(text[at : found.start()], cites))
                at = found.end()
        return [*pieces, Piece(text[at:])]

    def _list(self, heading: str, lines: Iterable[Line]) -> list[Block]:
        items = [Block("item", line) for line in lines]
        return [Block("heading", [Piece(one_line(heading))]), *items] if items else []

    def _claim(self, claim: Claim) -> Line:
        text = f"{claim.text} ({claim.working})" if claim.working else claim.text
        validity = self.evidence[claim.evidence[0]].standing
        lapsed = f" ({self.word(f'validity_{validity}')})" * (validity not in ("in_force", "unknown"))
        return [self._piece(text, claim.evidence), Piece(lapsed)]

    def _check(self, check: Check) -> Line:
        said = f"{verdict_in_words(self.report, check).upper()}: {check.statement}"
        return [Piece("\n".join((said, *finding_lines(self.report, check))))]

    def _sentence(self, claim: Claim) -> list[Piece]:
        after = caveat(self.report.language, claim, self.evidence)
        return [self._piece(claim.text, claim.evidence), Piece(f" {after}".rstrip() + self.word("space"))]

    def _quote(self, claim: Claim) -> Line:
        """A line for each paragraph and item."""
        (text, cites), after = self._sentence(claim)
        quote = self.evidence[claim.evidence[0]].quote
        if one_line(quote) == claim.text:
            text = "\n".join(filter(None, map(one_line, _BREAK.split(quote))))
            # A page's end may have cut it in mid-sentence.
            starts_late = text[0].islower() and not _ITEM.match(text)
            ends_early = text[-1].islower() and not _ITEM.match(text.rpartition("\n")[2])
            text = f"{'…' * starts_late}{text}{'…' * ends_early} "
        return [Piece(text, cites), after]

    def _sections(self) -> Iterator[Block]:
        for section in self.report.sections:
            yield Block("heading", [Piece(section.title)])
            if section.change:
                yield Block(
                    "note", [Piece(self.word("section_changed", report=self.report.follows, why=section.change))]
                )
            prose: list[Piece] = []
            last = None
            for claim in (self.report.claims[at] for at in section.claims):
                if prose and (claim.verbatim or len(prose) >= 2 * _SENTENCES):
                    yield Block("paragraph", prose)
                    prose, last = [], None
                if not claim.verbatim:
                    prose += self._sentence(claim)
                    continue
                if (before := label(self.report.language, claim, self.evidence)) and before != last:
                    yield Block("label", [Piece(last := before)])
                yield Block("quote", self._quote(claim))
            yield from [Block("paragraph", prose)] * bool(prose)

    def _table(self) -> Block:
        # Nothing was searched for a study's empty cell.
        table, missing = self.report.table, [Piece("–" if self.report.sections else self.word("not_found"))]
        cells = {(c.entity, c.metric): [self._piece(c.value, c.evidence)] for c in table if c.value}
        entities, metrics = (list(dict.fromkeys(getattr(c, name) for c in table)) for name in ("entity", "metric"))
        rows = ([[Piece(one_line(e))], *(cells.get((e, metric), missing) for metric in metrics)] for e in entities)
        return Block("table", rows=[[[Piece(one_line(header))] for header in ("", *metrics)], *rows])

    def _matrix(self, matrix: Matrix) -> Block:
        titles = Counter(row.title for row in matrix.rows)
        rows = (
            [
                [Piece(one_line(row.title if row.title and titles[row.title] == 1 else short_name(row.document)))],
                *map(self.cell, row.cells),
            ]
            for row in matrix.rows
        )
        headers = (self.word("column_document"), *matrix.columns)
        return Block("table", rows=[[[Piece(one_line(header))] for header in headers], *rows])

    def _checklist(self) -> Block:
        rows = (
            [[self._piece(item.text, item.evidence)], [Piece(self.word(f"state_{item.state}"))], [Piece(item.action)]]
            for item in self.report.checklist
        )
        return Block("table", rows=[[[Piece(self.word(f"column_{n}"))] for n in ("item", "state", "action")], *rows])

    def _conflicts(self) -> Iterator[Line]:
        for conflict in self.report.conflicts:
            still_open = self.word("under_review" if conflict.needs_review else "open", id=conflict.id)
            rest = self.word("conflict_line", sides="", resolution=one_line(conflict.resolution or still_open))
            sides = enumerate(conflict.sides)
            yield [
                *(self._piece(self.word("against") * bool(at) + s.answer, s.evidence) for at, s in sides),
                Piece(rest),
            ]


def web_address(evidence: Evidence) -> str | None:
    """Only such an address becomes a link: a source may call itself `javascript:...`."""
    address = evidence.url or evidence.document
    return address if re.match("https?://", address, re.IGNORECASE) else None


def span_of(evidence: Evidence) -> str:
    return f"{evidence.version}:{evidence.start}-{evidence.end}"
