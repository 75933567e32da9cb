"""What a person reads about one statement of a checked draft."""

from typing import NamedTuple

from sourcebook.records.drafts import Check
from sourcebook.records.reports import Report
from sourcebook.research.wording import say
from sourcebook.text.sentences import one_line


def verdict_in_words(report: Report, check: Check) -> str:
    return say(report.language, f"{'requirement' if report.matrix else 'verdict'}_{check.verdict}")


def finding_lines(report: Report, check: Check, *, with_places: bool = False) -> list[str]:
    """The words at fault, the reason, and the quotes, each by its number in the report."""
    lines = [say(report.language, "check_at_fault", words=check.at_fault)] if check.at_fault else []
    lines.append(check.explanation)
    numbered = {evidence.id: (number, evidence) for number, evidence in enumerate(report.evidence, 1)}
    for number, evidence in (numbered[key] for key in check.evidence):
        place = (evidence.identifier, evidence.title, evidence.section.rpartition(" > ")[2], evidence.published_at)
        where = " · ".join(dict.fromkeys(str(each) for each in place if each)) if with_places else ""
        quoted = say(report.language, "quoted", text=one_line(evidence.quote))
        lines.append(f"[{number}] {quoted} {where}".rstrip())
    return [line for line in lines if line]


class Paragraph(NamedTuple):
    pieces: list[tuple[str, int | None]]
    """Its text in order, each piece with the place of its check, if it has one."""
    checks: list[int]


def paragraphs(report: Report) -> list[Paragraph]:
    """The whole draft, cut at the line breaks between its statements."""
    draft, at = report.draft or "", 0
    found = [Paragraph([], [])]

    def pass_over(text: str) -> None:
        first, *lines = text.split("\n")
        found[-1].pieces.append((first, None))
        found.extend(Paragraph([(line, None)], []) for line in lines)

    for number, check in enumerate(report.checks):
        pass_over(draft[at : check.start])
        found[-1].pieces.append((check.text, number))
        found[-1].checks.append(number)
        at = check.end
    pass_over(draft[at:])
    return [each for each in found if any(text.strip() for text, _ in each.pieces)]
