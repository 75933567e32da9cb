"""Cuts the answer out of a sentence, no closer than is safe. Spans here count from the start of the sentence."""

import math
import re

from sourcebook.records.readings import Quantity
from sourcebook.research.read.builtin.cues import CUES, cue, kind_cue
from sourcebook.research.read.builtin.question import QUANTITIES, Question
from sourcebook.text.quantities import find_quantities, is_figure, same_quantity
from sourcebook.text.sentences import Span, around, split_clauses
from sourcebook.text.tokens import HAN, content_words
from sourcebook.text.vocabulary import vocabulary

LONGEST_ANSWER = 240  # Characters.
_SHORT_CHINESE = 40  # Characters and Latin words: about a line.
_REACH = 14  # A word's pull falls to a third over this many characters,
_OTHER_CLAUSE = 0.5  # and is halved across a comma.
_CLEAR_LEAD = (
    1.3  # One figure is the answer if the question's words pull this many times harder on it than on the next.
)
_MIRRORED = 0.3  # A sentence with less of the question's words than this gives no hint of where to cut it.
_LONGEST_NAME = 16  # Characters.
_MARKS = " ，；。！？：、,;.:"


def figures(question: Question, text: str) -> list[Quantity]:
    """Those of the kind that is wanted, without the ones that the question itself gives."""
    kinds = QUANTITIES.get(question.wants, ())
    given = find_quantities(question.text)
    found = [
        figure
        for figure in find_quantities(text)
        if figure.kind in kinds
        and not any(_repeats(figure, each) for each in given)
        and not cue("excepted").match(text, figure.end)
        and not cue("no_figure").match(text, max(figure.start - text.startswith("第", figure.start - 1), 0))
    ]
    counter = question.core[question.slot[1] :][:1] if question.slot else ""
    in_unit = [figure for figure in found if HAN.match(counter) and counter in text[figure.end - 2 : figure.end + 1]]
    if question.wants in ("amount", "count"):
        likely = [figure for figure in found if figure.kind != "duration"]
        return in_unit or likely or found
    return (
        [figure for figure in found if figure.kind == kinds[0]]
        or in_unit
        or [each for each in found if each.kind in ("measure", "time")]
    )


def is_of_the_kind(question: Question, text: str) -> bool:
    """Whether the text has what marks the wanted kind of answer: a figure, a time, a cause."""
    if question.wants == "reason":
        return bool(cue("because").search(text))
    if question.wants == "person":
        return not is_figure(text)
    if question.wants not in QUANTITIES or figures(question, text):
        return True
    return question.wants in CUES.table("unnumbered") and bool(kind_cue("unnumbered", question.wants).search(text))


def with_qualifiers(text: str, span: Span) -> Span:
    """With the whole of each figure that it touches, the other end of a range, and "at least" or "in each group"."""
    start, end = span
    quantities = find_quantities(text)
    touched = [found for found in quantities if found.start < end and start < found.end]
    if not touched:
        return trimmed(text, span)
    start, end = min(start, touched[0].start), max(end, touched[-1].end)
    for other in quantities:
        if other.start >= end and cue("range").fullmatch(text[end : other.start].strip()):
            end = other.end
        elif other.end <= start and cue("range").fullmatch(text[other.end : start].strip()):
            start = other.start
    if bound := re.search(rf"(?:{cue('bound_before').pattern}) *$", text[:start], re.IGNORECASE):
        start = bound.start()
    if bound := re.match(rf"(?: +[a-z-]+)?? *(?:{cue('bound_after').pattern})", text[end:]):
        end += bound.end()
    return trimmed(text, (start, end))


def deciding_part(text: str, core: Span, longest: int = LONGEST_ANSWER) -> Span | None:
    """The sentence or, where that is too long, the clauses around `core` that fit. None if not even its own does."""
    whole = trimmed(text, (0, len(text)))
    clauses = split_clauses(text)

    def fits(span: Span) -> bool:
        return len(" ".join(text[slice(*span)].split())) <= longest

    if fits(whole):
        return whole
    start, end = around(clauses, core)
    if not fits((start, end)):
        return None
    for first, last in sorted(clauses, key=lambda clause: max(clause[0] - core[1], core[0] - clause[1])):
        if not text[end:first].strip() and not text[last:start].strip() and fits((min(start, first), max(end, last))):
            start, end = min(start, first), max(end, last)
    return trimmed(text, (start, end))


def cut_by_words(question: Question, text: str, focus: dict[str, float], said: float) -> tuple[Span | None, float]:
    """With no model: by where the question's words fall. Also how closely they stand around the answer, from 0 to 1."""
    clauses = split_clauses(text)
    places = {word: [found.span() for found in re.finditer(re.escape(word), text, re.IGNORECASE)] for word in focus}

    def pull(span: Span) -> float:
        first, last = around(clauses, span)
        return sum(
            focus[word]
            * max(
                math.exp(-max(start - span[1], span[0] - end, 0) / _REACH)
                * (1 if first <= start < last else _OTHER_CLAUSE)
                for start, end in found
            )
            for word, found in places.items()
            if found
        ) / (sum(focus.values()) or 1)

    is_mirrored = said >= _MIRRORED and not question.wants_several
    amounts = dict.fromkeys(with_qualifiers(text, (each.start, each.end)) for each in figures(question, text))
    if ranked := sorted(amounts, key=pull, reverse=True):
        core = ranked[0]
        # Each figure has its own condition, and words alone cannot tell which one the question meets.
        if len(ranked) > 1 and len(cue("condition").findall(text)) > 1:
            return deciding_part(text, core), pull(core)
        if len(ranked) == 1 or (is_mirrored and pull(core) > _CLEAR_LEAD * pull(ranked[1])):
            return core, pull(core)
    else:
        telling = [span for span in clauses if is_news(question, text[slice(*span)])] or clauses
        causal = [span for span in telling if question.wants == "reason" and cue("because").search(text[slice(*span)])]
        core = max(causal or telling, key=pull)
        if name := is_mirrored and _in_slot(question, text, core):
            return name, pull(core)
    is_framed = is_mirrored and HAN.search(text) and question.language == "zh"
    return (_line_around(text, clauses, core) if is_framed else deciding_part(text, core)), pull(core)


def is_news(question: Question, text: str) -> bool:
    """Whether it says anything that the question does not."""
    return not all(map(vocabulary(question.text).has, content_words(text)))


def trimmed(text: str, span: Span) -> Span:
    """Without stray punctuation, a bullet or a clause's number."""
    start, end = span
    if mark := start == 0 and (cue("clause_number").match(text) or CUES["item_marker"].match(text)):
        start = mark.end() if mark.end() < end else start
    written = text[start:end]
    if not written.strip(_MARKS):
        return span
    lead = re.match(rf"(?:[{_MARKS.replace('.', '')}]|\.(?!\w))*", written)
    return start + (lead.end() if lead else 0), start + len(written.rstrip(_MARKS + "("))


def _repeats(found: Quantity, given: Quantity) -> bool:
    is_finer = found.kind == "date" and len(found.text) > len(given.text)
    return found.kind == given.kind and bool(same_quantity(found, given)) and not is_finer


def _in_slot(question: Question, text: str, clause: Span) -> Span | None:
    """A Chinese question keeps the order of its answer, so the words around "who" or "where" frame a name."""
    if question.language != "zh" or question.wants not in ("person", "place") or not question.slot:
        return None
    before = question.core[: question.slot[0]][-3:]
    after = question.core[question.slot[1] :].rstrip(_MARKS + "?")[:2]
    framed = re.search(f"{re.escape(before)}([^，。；、]{{2,{_LONGEST_NAME}}}?){re.escape(after) or '[。；]'}", text)
    return framed.span(1) if before and framed and clause[0] <= framed.start(1) < clause[1] else None


def _line_around(text: str, clauses: list[Span], core: Span) -> Span | None:
    """With no frame to go by, the answer may run on into the clauses that follow, or stand in the one before."""
    start, end = around(clauses, core)
    later, earlier = [span for span in clauses if span[0] >= end], [span for span in clauses if span[1] <= start][::-1]
    for first, last in (*later[:1], *earlier[:1], *later[1:], *earlier[1:]):
        wider = trimmed(text, (min(start, first), max(end, last)))
        adjoins = not text[end:first].strip() and not text[last:start].strip()
        if adjoins and len(re.findall(r"[一-鿿]|[A-Za-z\d]+", text[slice(*wider)])) <= _SHORT_CHINESE:
            start, end = min(start, first), max(end, last)
    return trimmed(text, (start, end)) if end - start <= LONGEST_ANSWER else None
