"""Writes a matrix. Each cell is written as an answer of its own, from its row's document alone."""

from sourcebook.catalog import batches
from sourcebook.catalog.reports import load_report
from sourcebook.records.answers import Span
from sourcebook.records.readings import Statement
from sourcebook.records.reasons import because
from sourcebook.records.reports import Matrix, MatrixCell, MatrixRow, Outcome, Request
from sourcebook.records.runs import Part, Progress
from sourcebook.records.verdicts import Answer, Draft, DraftClaim, Exhibit, Verdict
from sourcebook.research.sources import Sources
from sourcebook.research.write.builtin import BuiltinWriter

_LEADS = 2  # Of a cell with no answer.
_LONGEST, _RELEVANT = 160, 0.05  # A longer answer is a passage; a less relevant passage is about something else.


def write_matrix(sources: Sources, request: Request, progress: Progress) -> Draft:
    claims: list[DraftClaim] = []
    answers: list[Answer] = []
    outcomes: list[Outcome] = []
    exhibits: dict[str, Exhibit] = {}
    rows, corrected = [], _corrections(sources, request)
    sources.citable(progress.plan.seen)
    for place, parts in zip(progress.plan.seen, batches(progress.parts, len(request.columns)), strict=True):
        if not sources.citable([place]):
            continue
        cells, profile = [], sources.profile(place)
        for column, part in zip(request.columns, parts, strict=True):
            cell, shown = corrected.get((place.version, column), (None, []))
            outcome = Outcome(id=part.sub_question.id, question=column, state="supported")
            if cell is None:
                own = BuiltinWriter(sources).write(request, progress.but(parts=(_vouched(_without_asides(part)),)))
                told = [each for each in own.answers if each.role == "part"]
                answers += (each.but(claims=tuple(at + len(claims) for at in each.claims)) for each in told)
                claims += own.claims
                outcome, is_unsure = own.outcomes[0], own.status == "unconfirmed" or part.verdict.state == "unseen"
                cited = {key for claim in own.claims for key in claim.evidence}
                shown = [e for e in own.exhibits if e.id in cited] or list(own.exhibits[: _LEADS * is_unsure])
                status = "unconfirmed" if is_unsure else own.status
                cell = MatrixCell(status=status, answer=outcome.answer, evidence=tuple(each.id for each in shown))
            exhibits |= {each.id: each for each in shown if each.id not in exhibits}
            cells.append(cell)
            outcomes.append(outcome)
        rows.append(
            MatrixRow(document=profile.document, title=profile.title, version=place.version, cells=tuple(cells))
        )
    unseen = sum(part.verdict.state == "unseen" for part in progress.parts)
    return Draft(
        status="partial",
        claims=tuple(claims),
        answers=tuple(answers),
        exhibits=tuple(exhibits.values()),
        outcomes=tuple(outcomes),
        gaps=(because("gap_cells", count=unseen),) * bool(unseen),
        matrix=Matrix(columns=request.columns, rows=tuple(rows)),
    )


def _vouched(part: Part) -> Part:
    """Most documents do not answer a column, so the built-in reader's answer needs more here than in a question."""
    verdict = part.verdict
    relevance = {each.id: each.relevance for each in verdict.exhibits}
    if all(p.claim or (len(p.answer) <= _LONGEST and relevance[p.basis[0]] >= _RELEVANT) for p in verdict.positions):
        return part
    leads = tuple(each.but(answer=None, relation="neutral", statement=Statement()) for each in verdict.exhibits)
    return part.but(verdict=Verdict(state="unconfirmed", exhibits=leads))


def _without_asides(part: Part) -> Part:
    """A remark may quote another document, such as an amendment. The evidence's own note still tells of it."""
    verdict: Verdict = part.verdict
    read = {span for each in part.reading.findings for span in each.spans} | {each.span for each in part.reading.leads}
    return part.but(verdict=verdict.but(remarks=(), exhibits=tuple(e for e in verdict.exhibits if e.span in read)))


def _corrections(sources: Sources, request: Request) -> dict[tuple[str, str], tuple[MatrixCell | None, list[Exhibit]]]:
    """By version and column: what people put into the matrix that this one extends."""
    earlier = load_report(sources.catalog, request.follows) if request.follows else None
    if not (earlier and earlier.matrix):
        return {}
    spans = {e.id: Span(version=e.version, start=e.start, end=e.end) for e in earlier.evidence if not e.purged}
    exhibits = {
        key: Exhibit(span=span, validity=sources.standing(span).validity)
        for row in earlier.matrix.rows
        for cell in row.cells
        for key in cell.evidence
        if cell.corrected_by and (span := spans.get(key)) and sources.citable([span])
    }
    return {
        (row.version, column): (cell, [exhibits[key] for key in cell.evidence if key in exhibits])
        for row in earlier.matrix.rows
        for column, cell in zip(earlier.matrix.columns, row.cells, strict=True)
        if cell.corrected_by
    }
