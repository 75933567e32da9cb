"""Scores research on questions whose answers are known, the full loop beside a single pass."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from statistics import mean

from pydantic import AliasChoices, ConfigDict, Field, field_validator

from sourcebook.catalog import Catalog
from sourcebook.records.base import Record
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.progress import Progress, quiet
from sourcebook.records.reports import Budget, Report, Request
from sourcebook.records.runs import Spent
from sourcebook.records.sources import Words
from sourcebook.research.run import rehearse
from sourcebook.text.language import is_negated
from sourcebook.text.quantities import find_quantities, same_quantity
from sourcebook.text.tokens import fold

_TOKEN = re.compile(r"[\u3400-\u9fff]|\d+(?:[.,:]\d+)*|[^\W\d\u3400-\u9fff]+")
_SAME_WORDS = 0.6  # The F1 of words from which two answers count as one, as in extractive reading benchmarks.
_BINS = 5


class Case(Record):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    question: str = Field(min_length=1, max_length=2000)
    answers: Words = Field(validation_alias=AliasChoices("answers", "answer"))
    """Any of them is right. None at all: the library does not answer, and research should say so."""
    documents: Words = ()
    """Those that a right answer cites."""
    as_of: date | None = None
    tags: Words = ()

    @field_validator("answers", mode="before")
    @classmethod
    def _as_typed(cls, answers: object) -> object:
        if isinstance(answers, bool):
            return ("yes" if answers else "no",)
        return (answers,) if isinstance(answers, int | float) else answers or ()

    def request(self) -> Request:
        return Request(question=self.question, as_of=self.as_of or date.today(), tags=self.tags)


class Miss(Record):
    question: str
    expected: tuple[str, ...]
    status: str
    answer: str | None


class Scores(Record):
    """Means over the cases that each applies to; null where there are none."""

    correct: float | None
    declined_rightly: float | None
    declined_wrongly: float | None
    citation_precision: float | None
    citation_coverage: float | None
    calibration_error: float | None
    stability: float | None
    tool_calls: float | None
    tokens: float | None
    seconds: float | None
    misses: tuple[Miss, ...]


class Evaluation(Record):
    cases: int
    repeats: int
    single_pass: Scores
    full_loop: Scores


def evaluate(catalog: Catalog, cases: Sequence[Case], repeats: int, progress: Progress = quiet) -> Evaluation:
    trials: dict[bool, list[list[tuple[Report, Spent]]]] = {True: [], False: []}
    rehearse(catalog, cases[0].request())  # Loads the models, which would count against whichever side went first.
    for done, case in enumerate(cases, 1):
        for single, results in trials.items():
            request = _in_one_pass(case.request()) if single else case.request()
            runs = (rehearse(catalog, request) for _ in range(repeats))
            results.append([(report, run.spent) for report, run in runs])
        progress("Evaluating", done, len(cases))
    single_pass, full_loop = (_scores(cases, results) for results in trials.values())
    return Evaluation(cases=len(cases), repeats=repeats, single_pass=single_pass, full_loop=full_loop)


def is_right(case: Case, report: Report) -> bool:
    if not case.answers or not _answers(report):
        return not case.answers and not _answers(report)
    return any(_same_answer(report.answer or "", expected) for expected in case.answers)


def _in_one_pass(request: Request) -> Request:
    """One search with the whole question, read once."""
    plan = Plan(sub_questions=(SubQuestion(id="q1", question=request.question, query=request.question),))
    return request.model_copy(update={"plan": plan, "budget": Budget(rounds=1)})


def _answers(report: Report) -> bool:
    return report.status in ("answered", "partial", "conflict")


def _same_answer(given: str, expected: str) -> bool:
    ours, theirs = _tokens(given), _tokens(expected)
    if theirs in (["yes"], ["no"]):
        return ours[:1] == theirs
    held, wanted = find_quantities(fold(given)), find_quantities(fold(expected))
    if wanted and held and not all(any(same_quantity(a, b) is not False for a in held) for b in wanted):
        return False
    if is_negated(given) != is_negated(expected):
        return False
    if len(wanted) == len(held) == 1 and wanted[0].text == fold(expected).strip() and same_quantity(*held, *wanted):
        return True
    shared = (Counter(ours) & Counter(theirs)).total()
    return bool(shared) and (shared == len(theirs) or 2 * shared / (len(ours) + len(theirs)) >= _SAME_WORDS)


def _tokens(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(fold(text).lower()) if token not in ("a", "an", "the")]


def _scores(cases: Sequence[Case], results: Sequence[Sequence[tuple[Report, Spent]]]) -> Scores:
    firsts = [(case, trials[0][0]) for case, trials in zip(cases, results, strict=True)]
    answered = [(case, report) for case, report in firsts if _answers(report)]
    spent = [cost for trials in results for _, cost in trials]
    outcomes = [{(r.status, r.answer, frozenset(_cited(r))) for r, _ in trials} for trials in results if trials[1:]]
    return Scores(
        correct=_mean(is_right(case, report) for case, report in firsts if case.answers),
        declined_rightly=_mean(not _answers(report) for case, report in firsts if not case.answers),
        declined_wrongly=_mean(not _answers(report) for case, report in firsts if case.answers),
        citation_precision=_mean(
            mean(any(_names(name, cited) for name in case.documents) for cited in _cited(report))
            for case, report in answered
            if case.documents
        ),
        citation_coverage=_mean(
            mean(any(_names(name, cited) for cited in _cited(report)) for name in case.documents)
            for case, report in firsts
            if case.documents
        ),
        calibration_error=_calibration([(r.claims[0].confidence, is_right(case, r)) for case, r in answered]),
        stability=_mean(len(distinct) == 1 for distinct in outcomes),
        tool_calls=_mean(cost.tool_calls for cost in spent),
        tokens=_mean(cost.tokens for cost in spent),
        seconds=_mean(cost.seconds for cost in spent),
        misses=tuple(
            Miss(question=case.question, expected=case.answers, status=report.status, answer=report.answer)
            for case, report in firsts
            if not is_right(case, report)
        ),
    )


def _cited(report: Report) -> set[str]:
    ids = report.cited
    return {evidence.document for evidence in report.evidence if evidence.id in ids}


def _names(name: str, document: str) -> bool:
    return document == name or document.endswith(f"/{name}")


def _calibration(judged: Sequence[tuple[float, bool]]) -> float | None:
    """How far confidence lies from the share of right answers, averaged over bands of confidence by their size."""
    gaps = [0.0] * _BINS
    for confidence, right in judged:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - right
    return round(sum(map(abs, gaps)) / len(judged), 4) if judged else None


def _mean(values: Iterable[float]) -> float | None:
    listed = [float(value) for value in values]
    return round(mean(listed), 4) if listed else None
