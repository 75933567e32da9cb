"""Weighs a small language model's answers like the reader's own. Such a model answers whether the text does or not."""

import re
from collections.abc import Sequence

from sourcebook.records.answers import Finding
from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.cues import cue
from sourcebook.research.read.builtin.cutting import is_news, is_of_the_kind, with_qualifiers
from sourcebook.research.read.builtin.question import Question
from sourcebook.research.read.builtin.ranking import Ranked
from sourcebook.research.wording import POLAR
from sourcebook.text.tokens import content_words, fold
from sourcebook.text.vocabulary import vocabulary

_HOPELESS = -2.0  # The cross-encoder's logit. From so poor a sentence, a proposal would hardly be likely enough.


def is_worth_asking(question: Question, ranked: Sequence[Ranked]) -> bool:
    """A call takes many seconds, and gives one answer from one sentence."""
    has_two_parts = cue("comparing").search(question.text) or cue("asking_again").search(question.core)
    return not has_two_parts and any(each.signals["relevance"] > _HOPELESS for each in ranked)


def as_candidate(
    question: Question, finding: Finding, ranked: Sequence[Ranked], own: Sequence[Candidate]
) -> Candidate | None:
    """None where it cites no likely statement, or is not the kind of answer that was asked for."""
    answer, is_polar = finding.answer.rstrip(".。"), finding.answer in POLAR
    cited = [each for each in ranked if each.sentence.is_statement and _is_cited(each, finding)]
    if not cited or is_polar != (question.wants == "yes_no") or not (is_polar or is_news(question, answer)):
        return None
    words = [] if is_polar else content_words(answer)
    deciding = max(cited, key=lambda each: vocabulary(each.sentence.said).coverage(words))
    sentence, start = deciding.sentence, deciding.sentence.span[0]
    spans = tuple(
        (span.start, span.end) for span in finding.spans if span.version == sentence.source.passage.hit.version
    )
    quoted = " ".join(map(sentence.source.document.words, spans))
    loosely = r"\s+".join(map(re.escape, fold(answer).split()))
    copied = None if is_polar else re.search(rf"(?<![a-z\d]){loosely}(?![a-z\d])", sentence.text, re.IGNORECASE)
    if copied:
        first, last = with_qualifiers(sentence.text, copied.span())
        candidate = Candidate(sentence, (start + first, start + last), "proposed")
    else:
        candidate = Candidate(sentence, sentence.span, "proposed", answer, also=() if is_polar else spans)
    ours = next((each for each in own if each.sentence is sentence and each.is_usable), None)
    agrees = bool(ours and any(_holds(a, b) for a, b in ((ours.answer, answer), (answer, ours.answer))))
    candidate.signals = deciding.signals | {
        "polar": is_polar,
        "agreed": ours.confidence if ours and agrees else 0,
        "denied": bool(is_polar and ours and not agrees),
        "reworded": 1 - vocabulary(quoted).coverage(words),
        "untyped": question.wants != "reason" and not is_of_the_kind(question, fold(answer)),
    }
    return candidate


def _is_cited(ranked: Ranked, finding: Finding) -> bool:
    version, (start, end) = ranked.sentence.source.passage.hit.version, ranked.sentence.span
    return any(span.version == version and span.start < end and start < span.end for span in finding.spans)


def _holds(text: str, answer: str) -> bool:
    return text == answer if answer in POLAR else vocabulary(text).coverage(content_words(answer)) == 1
