"""What an answer holds for, and whether that is what was asked about."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from sourcebook.records.readings import Basis, Modality, Statement
from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.cues import CUES, cue, kind_cue, kinds_in
from sourcebook.research.read.builtin.question import QUANTITIES, Question
from sourcebook.research.read.builtin.sources import Source
from sourcebook.text.cues import whole
from sourcebook.text.names import find_designations, find_names
from sourcebook.text.quantities import find_quantities, is_figure, years_in
from sourcebook.text.tokens import HAN, WORD, content_words
from sourcebook.text.vocabulary import vocabulary

T = TypeVar("T")


def can_answer(question: Question, candidate: Candidate) -> bool:
    return (
        candidate.is_usable
        and candidate.method != "across"  # In another language, no word shows whether it is about the same thing.
        and (candidate.method in ("sum", "asked") or not cue("comparing").search(question.text))
        and (candidate.method == "asked" or not cue("asking_again").search(question.core))
        and is_about_it(question, candidate.sentence.source)
        and not is_of_something_else(question, candidate)
    )


def is_about_it(question: Question, source: Source) -> bool:
    """Whether its document knows every name and designation of the question."""
    document = source.document
    names = [name for name in question.names if source.language == "zh" or not HAN.search(name)]
    if question.language != source.language:  # A name may have been translated; an acronym or a number is not.
        names = [name for name in names if name.isupper() or question.language == "zh"]
    numbers = [
        found.text if HAN.search(found.text) and source.language == "zh" else found.number
        for found in question.designations
    ]
    own = find_designations(source.setting)
    return all(document.vocabulary.holds(word) for name in names for word in WORD.findall(name)) and all(
        document.vocabulary.has(number) or any(each.is_a(asked) for each in own)
        for number, asked in zip(numbers, question.designations, strict=True)
    )


def is_of_something_else(question: Question, candidate: Candidate) -> bool:
    """Whether it speaks of another numbered thing, period, day or kind of value, or of the opposite."""
    checks = (_other_subject, _other_party, _undescribed, _other_number, _variant, _other_time, _other_basis, _opposite)
    return any(check(question, candidate) for check in checks)


def describe(question: Question, candidate: Candidate) -> Statement:
    text, answer = " ".join(candidate.sentence.text.split()), candidate.answer
    figure = find_quantities(answer)[0] if is_figure(answer) else None
    amount = figure if figure and figure.kind not in ("date", "time") else None
    named = [*(found.text for found in question.designations), *question.names]
    topic = [word for word in question.words if word not in " ".join(named) and not word[0].isdigit()]
    years = _nearest(candidate, lambda part: _years(candidate.sentence.source, part)) if amount else set()
    part_of_year = kinds_in(candidate.lead_up, "parts_of_year")[:1] if years else []
    return Statement(
        entity=next((name for name in named if name in text), next(iter(named), None)),
        metric=re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", " ".join(topic)) or None,
        value=answer,
        number=amount.value if amount else None,
        unit=figure.unit if figure else None,
        period=" ".join([*map(str, sorted(years)), *(part.upper() for part in part_of_year if part != "whole")])
        or None,
        jurisdiction=next(
            (
                place
                for place in cue("region").findall(candidate.lead_up)
                if place not in answer and not _is_a_month(place)
            ),
            None,
        ),
        conditions=tuple(
            dict.fromkeys([*(found[0].strip() for found in cue("condition").finditer(text)), *days_of(candidate)])
        ),
        exceptions=tuple(found[0].strip() for found in cue("exception").finditer(text)),
        modality=cast(
            Modality | None, next(iter(kinds_in(candidate.clause, "modality") or kinds_in(text, "modality")), None)
        ),
        basis=_basis(candidate) if amount else None,
    )


def differ_in_scope(first: Statement, second: Statement) -> bool:
    """Only where both say what they hold for: when that is unknown, a difference matters."""
    stated = ((getattr(first, part), getattr(second, part)) for part in ("period", "jurisdiction", "conditions"))
    if any(one and other and one != other and _words(one) != _words(other) for one, other in stated):
        return True
    return (first.basis or "measured") != (second.basis or "measured")


def open_case(question: Question, statement: Statement, others: Sequence[Statement]) -> str:
    """The days that it holds for, and what sets it apart from the other answers, where the question names none."""
    days = [each for each in statement.conditions if days_in(each) and not days_in(question.text)]
    # The day on which something happened is no case of a rule.
    is_past = "measured" in kinds_in(question.core, "asks_basis")
    if days and not (is_past and all(set(other.conditions) <= set(statement.conditions) for other in others)):
        return ", ".join(days)
    for part in ("period", "jurisdiction"):
        own = getattr(statement, part)
        if own and own not in question.text and any(getattr(other, part) not in (own, None) for other in others):
            return own
    return ""


def _words(scope: str | tuple[str, ...]) -> object:
    text = scope if isinstance(scope, str) else " ".join(scope)
    return days_in(text) or text.lower()


def days_of(candidate: Candidate) -> tuple[str, ...]:
    """As written, from the first day that it names to the last."""
    patterns = (kind_cue(table, kind) for table in ("days", "day_groups") for kind in CUES.table(table))
    named = re.compile("|".join(pattern.pattern for pattern in patterns), re.IGNORECASE)
    for part in (candidate.clause, candidate.lead_up):
        if found := list(named.finditer(part)):
            return (part[found[0].start() : found[-1].end()],)
    return ()


def _is_a_month(word: str) -> bool:
    return find_quantities(f"{word} 2000")[0].start == 0


def days_in(text: str) -> set[str]:
    days, week = kinds_in(text, "days"), list(CUES.table("days"))
    if len(days) > 1 and CUES["day_range"].search(text):
        days = week[week.index(days[0]) : week.index(days[1]) + 1] + days[2:]
    return {*days, *(day for group in kinds_in(text, "day_groups") for day in group.split())}


def _years(source: Source, text: str) -> set[int]:
    """With "last year" and the like, counted from its publication."""
    day = source.passage.profile.published
    return years_in(text) | {day.year + int(shift) for shift in kinds_in(text, "relative_years") if day}


def _nearest(candidate: Candidate, find: Callable[[str], set[T]]) -> set[T]:
    """What the answer's own clause says or, where that is silent, its sentence."""
    parts = (candidate.clause, candidate.lead_up, candidate.frame or candidate.sentence.said)
    return next((found for part in parts if (found := find(part))), set())


def _other_subject(question: Question, candidate: Candidate) -> bool:
    """A figure is not that of a name which comes up only in a later clause."""
    sentence = candidate.sentence
    if question.wants not in QUANTITIES or not is_figure(candidate.answer) or candidate.frame:
        return False
    earlier = sentence.source.document.text[sentence.source.passage.hit.start : sentence.span[0]]
    known = vocabulary(f"{sentence.source.heading} {earlier} {candidate.lead_up}")
    has_own = question.language == "zh" or any(name.start for name in find_names(candidate.lead_up))
    return has_own and any(name in sentence.text and not known.has(name) for name in question.names)


def _other_party(question: Question, candidate: Candidate) -> bool:
    """Whether the duty is another's, and the one asked about is only mentioned."""
    asked, bound = (cue("bound_party").findall(text) for text in (question.core, candidate.clause))
    words = content_words(asked[-1]) if asked and bound else []
    return bool(words) and all(word in candidate.sentence.text and word not in bound[0] for word in words)


def _undescribed(question: Question, candidate: Candidate) -> bool:
    """To "Who heads the firm that built it?", a sentence on who built it is only the first step."""
    found = cue("describing").search(question.core)
    if not found:
        return False
    asked = [word for word in content_words(question.core[: found.start()]) if word in question.words]
    if not asked and question.wants not in ("thing", "person", "definition", "yes_no"):
        asked = content_words(question.core)[-1:]  # "Where is the firm that built it based?"
    said = vocabulary(f"{candidate.sentence.source.heading} {candidate.frame} {candidate.sentence.said}")
    return bool(asked) and said.coverage(asked) <= 0.5


def _other_number(question: Question, candidate: Candidate) -> bool:
    source = candidate.sentence.source
    for asked in question.designations:
        for part in (candidate.lead_up, candidate.frame or candidate.sentence.said, source.heading, source.setting):
            if alike := [found for found in find_designations(part) if found.label == asked.label]:
                if not any(found.is_a(asked) for found in (*alike, *find_designations(source.document.names))):
                    return True
                break
    return False


def _variant(question: Question, candidate: Candidate) -> bool:
    """The "X5 Pro" is not the "X5"."""
    for asked in question.designations:
        named = rf"{re.escape(asked.text)}(?!\d) ?({cue('variant').pattern})?"
        ours, theirs = (
            {found[1] for found in re.finditer(named, text)} for text in (question.text, candidate.sentence.said)
        )
        if theirs and ours.isdisjoint(theirs):
            return True
    return False


def _other_time(question: Question, candidate: Candidate) -> bool:
    source = candidate.sentence.source
    if question.years and question.wants not in ("date", "year"):
        has_amount = any(found.kind != "date" for found in find_quantities(candidate.answer))
        said = _nearest(candidate, lambda part: _years(source, part)) if has_amount else set()
        said = said or _years(source, source.setting)
        if said and not min(said) <= max(question.years) <= max(said) and said.isdisjoint(question.years):
            return True
    for find in (days_in, lambda text: set(kinds_in(text, "parts_of_year"))):
        asked, found = find(question.text), _nearest(candidate, find)
        if asked and found and asked.isdisjoint(found):
            return True
    return False


def _basis(candidate: Candidate) -> Basis | None:
    """A cue counts in the value's own clause, or in an earlier one that has no figure of its own to govern."""
    earlier = candidate.lead_up.removesuffix(candidate.clause)
    has_own = any(found.kind != "date" for found in find_quantities(earlier))
    found = kinds_in(candidate.clause, "basis") or ([] if has_own else kinds_in(earlier, "basis"))
    return cast(Basis, found[0]) if found else None


def _other_basis(question: Question, candidate: Candidate) -> bool:
    asked = kinds_in(question.core, "asks_basis")[:1]
    said = _basis(candidate) if asked and question.wants != "date" and is_figure(candidate.answer) else None
    return said is not None and (said == "measured") != (asked == ["measured"])


def _opposite(question: Question, candidate: Candidate) -> bool:
    said = candidate.clause if question.wants == "time" else candidate.frame or candidate.sentence.said
    for pair in CUES.table("opposites").items():
        asked, found = (
            [bool(re.search(whole(side), text, re.IGNORECASE)) for side in pair] for text in (question.text, said)
        )
        if sum(asked) == sum(found) == 1 and asked != found:
            return True
    return False
