"""How two answers to one question differ, and the message that says so."""

import re

from sourcebook.learning.wording import words
from sourcebook.records.learning import Difference, Position, WatchChange
from sourcebook.records.reports import Evidence, Report
from sourcebook.research.learned.opinions import fingerprint
from sourcebook.text.language import is_negated, language_of
from sourcebook.text.quantities import find_quantities
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import content_words, fold

_UNANSWERED = {"unconfirmed", "insufficient_evidence"}


def differences(before: Report | None, after: Report) -> tuple[Difference, ...]:
    """With no report before, the library was empty, and only an answer is news."""
    if before is None:
        return ("answer",) if after.answer else ()
    if before.sections:
        return ("sections",) if any(section.change for section in after.sections) else ()
    both_disagree = before.status == after.status == "conflict"
    found: dict[Difference, bool] = {
        "answer": _gist(before.answer) != _gist(after.answer) or (both_disagree and _rivals(before) != _rivals(after)),
        # Whether there are likely passages is no answer, and so no news.
        "status": before.status != after.status and not {before.status, after.status} <= _UNANSWERED,
        "validity": bool(before.answer and after.answer) and _validity(before) != _validity(after),
    }
    return tuple(name for name, differs in found.items() if differs)


def is_settled(first: Report, after: Report) -> bool:
    """Whether `after` only finds again the conflict of `first`, which a person went on to decide, and no new voice."""

    def voices(report: Report) -> set[tuple[str, str]]:
        origins = {evidence.id: evidence.origin for evidence in report.evidence}
        sides = (side for conflict in report.conflicts if conflict.resolution is None for side in conflict.sides)
        return {(repr(_gist(side.answer)), origins[key]) for side in sides for key in side.evidence if key in origins}

    return not differences(first, after) and voices(first) == voices(after)


def _rivals(report: Report) -> set[str]:
    return {repr(_gist(side.answer)) for each in report.conflicts if each.resolution is None for side in each.sides}


def _gist(answer: str | None) -> object:
    """What stays when an answer is only spelled otherwise, as 6 pm for 18:00."""
    text = rest = fold(answer or "")
    figures = find_quantities(text)
    for figure in reversed(figures):
        rest = f"{rest[: figure.start]} {rest[figure.end :]}"
    said = [word.casefold() for word in content_words(rest)]
    said += (word.casefold() for word in re.findall(words("en")["turning"], rest))
    plain = None if figures or said else fingerprint(text)  # "Yes" and "no" have no content words.
    return [(figure.value, figure.unit) for figure in figures], said, plain, is_negated(text)


def _validity(report: Report) -> str | None:
    """Of the leading quote. That a source has come to bear a date is no news."""
    validity = next((each.validity for each in report.evidence if [each.id] == report.cited[:1]), None)
    return "in_force" if validity == "unknown" else validity


def told(question: str, change: WatchChange) -> tuple[str, str]:
    """A title and a body, in the question's language."""
    title = words(language_of(question))[f"{change.what[0]}_changed"].format(question=one_line(question))
    return title, f"{one_line(question)}\n\n{sides(question, change)}"


def sides(question: str, change: WatchChange) -> str:
    """The old answer with its quotes, then the new."""
    said = words(language_of(question))

    def quoted(evidence: Evidence) -> str:
        about = (evidence.title or evidence.document, evidence.effective or evidence.published)
        source = ", ".join(map(str, filter(None, (*about, said["codes"].get(evidence.standing)))))
        return f"  “{one_line(evidence.quote)}”\n  — {source}"

    def side(label: str, position: Position | None) -> str:
        if position is None:
            return f"{said[label]}{said['no_answer']}"
        status = said["ruled_wrong"] if position.ruled_wrong else said["codes"][position.status]
        heading = f"{said[label]}{position.answer or said['no_answer']} ({status})"
        return "\n".join(
            (heading, *(position.sections or map(quoted, position.evidence)), f"  sourcebook report {position.report}")
        )

    return f"{side('before', change.before)}\n\n{side('after', change.after)}"
