"""Gives a Word draft back with a comment on each statement that was checked. Its text and formatting stay."""

import io
from copy import deepcopy
from difflib import SequenceMatcher
from typing import Any, NamedTuple
from zipfile import BadZipFile

import docx
from docx.oxml.ns import qn
from docx.text.run import Run

from sourcebook.records.errors import RefusedError
from sourcebook.records.reports import Report
from sourcebook.reports.checks import finding_lines, verdict_in_words
from sourcebook.research.wording import say

# Deleted text was not checked, and Word takes no comment within a text box.
_TEXTS = ".//w:r/w:t[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
_REACH = 5000  # Letters after one statement among which the next is looked for, if it is not found exactly.
_LEAST_RUN, _ALIKE = 4, 0.7  # Runs of so many letters must make up that share of it.


class _Letter(NamedTuple):
    letter: str
    text: Any
    offset: int


def opened(data: bytes) -> Any:
    try:
        return docx.Document(io.BytesIO(data))
    except (BadZipFile, KeyError, ValueError) as error:
        raise RefusedError("Comments can be added only to a Word document. Save the draft as .docx.") from error


def with_comments(data: bytes, report: Report) -> bytes:
    """A statement that stands in a footnote or a text box is commented on at the place of the one before it."""
    document = opened(data)
    texts = document.element.body.xpath(_TEXTS)
    letters = [_Letter(c, t, at) for t in texts for at, c in enumerate(t.text or "") if not c.isspace()]
    if not letters:
        raise RefusedError("The draft has no text outside text boxes, where Word takes no comments.")
    body, places = "".join(each.letter for each in letters), [(0, 1)]
    found: dict[int, tuple[int, int] | None] = {}
    for check in report.checks:
        if check.start not in found:
            found[check.start] = _place(body, "".join(check.text.split()), places[-1][1] if found else 0)
        places.append(found[check.start] or places[-1])
    runs = _runs(letters, places[1:])
    documents = [row.title or row.document for row in report.matrix.rows] if report.matrix else []
    for number, (check, (start, end)) in enumerate(zip(report.checks, places[1:], strict=True)):
        verdict = verdict_in_words(report, check).capitalize()
        about = documents[number % len(documents)] if documents else "" if found[check.start] else check.text
        heading = say(report.language, "labelled", label=about, answer=verdict) if about else verdict
        said = "\n".join((heading, *finding_lines(report, check, with_places=True)))
        marked = [Run(runs[at].getparent(), document) for at in (start, end - 1)]
        document.add_comment(marked, "".join(c for c in said if c == "\n" or c.isprintable()), "Sourcebook", "SB")
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _place(body: str, statement: str, since: int) -> tuple[int, int] | None:
    if (start := body.find(statement, since)) >= 0:
        return start, start + len(statement)
    # The checked text also holds what Word computes, such as the numbers of clauses and footnotes.
    near = body[since : since + _REACH]
    longest = SequenceMatcher(None, statement, near, autojunk=False).find_longest_match()
    start = since + max(0, longest.b - longest.a)
    matcher = SequenceMatcher(None, statement, body[start : start + len(statement)], autojunk=False)
    runs = [run for run in matcher.get_matching_blocks() if run.size >= _LEAST_RUN]
    if sum(run.size for run in runs) < _ALIKE * len(statement):
        return None
    return start + runs[0].b, start + runs[-1].b + runs[-1].size


def _runs(letters: list[_Letter], places: list[tuple[int, int]]) -> dict[int, Any]:
    """Cuts the runs where statements begin and end. Gives the text element of each one's first and last letter."""
    holders = {at: letters[at].text for start, end in places for at in (start, end - 1)}
    # From the end, so that a cut moves nothing that is still to be cut.
    for at, past in sorted({cut for start, end in places for cut in ((start, 0), (end - 1, 1))}, reverse=True):
        _, text, offset = letters[at]
        if 0 < offset + past < len(text.text):
            rest = _split(text, offset + past)
            holders |= {other: rest for other, holder in holders.items() if holder is text and other >= at + past}
    return holders


def _split(text: Any, offset: int) -> Any:
    """Moves what follows the offset into a new run of the same format."""
    run = text.getparent()
    following, rest = run.makeelement(run.tag, run.attrib), deepcopy(text)
    text.text, rest.text = text.text[:offset], text.text[offset:]
    for each in (text, rest):
        each.set(qn("xml:space"), "preserve")
    following.extend([*map(deepcopy, run.findall(qn("w:rPr"))), rest, *text.itersiblings()])
    run.addnext(following)
    return rest
