"""Finds the answer that each likely sentence gives, and how sure it is."""

import re
from collections.abc import Sequence

from sourcebook.models import reader
from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.confidence import chance
from sourcebook.research.read.builtin.cues import cue
from sourcebook.research.read.builtin.cutting import (
    cut_by_words,
    deciding_part,
    is_news,
    is_of_the_kind,
    trimmed,
    with_qualifiers,
)
from sourcebook.research.read.builtin.question import QUANTITIES, Question
from sourcebook.research.read.builtin.ranking import Ranked
from sourcebook.research.read.builtin.sources import Listing, Sentence, Source
from sourcebook.settings import Settings
from sourcebook.text.language import is_negated
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import fold
from sourcebook.text.vocabulary import vocabulary

_READ_CHARACTERS = 5000  # What the extractive reader reads for one question; it is most of the cost.
_NO_SPAN = -10.0  # The margin of a sentence in which the reader marks nothing.
_SAFE_SPAN = 0.0  # Under this margin the reader would rather not answer, so its span is no safe cut.
_LONGEST_ITEM = 160  # Characters. Of a longer item, the list gives the first sentence.


def answers(settings: Settings, question: Question, ranked: Sequence[Ranked]) -> list[Candidate]:
    """One for each sentence."""
    spans = _marked(settings, question, ranked)
    found = []
    for each in ranked:
        sentence = each.sentence
        method = (
            "across"
            if sentence.source.language != question.language
            else "read"
            if question.language == "en"
            else "words"
        )
        candidate = _read(question, each, spans.get(sentence.source, [])) if method == "read" else _cut(question, each)
        listing = sentence.opens or (sentence.within if question.wants_several else None)
        if listing and question.wants not in QUANTITIES:
            candidate = _listed(candidate, listing)
        signals = candidate.signals
        signals |= each.signals
        signals["unusable"] = not _is_an_answer(question, candidate)
        signals["untyped"] = question.wants != "reason" and not is_of_the_kind(question, fold(candidate.answer))
        signals["uncaused"] = question.wants == "reason" and each.signals["untyped"]
        signals["unnegated"] = is_negated(question.core) and not is_negated(sentence.said)
        signals["unnamed"] = 1 - vocabulary(f"{sentence.source.heading} {sentence.said}").coverage(question.names)
        signals["example"] = bool(cue("illustration").match(sentence.text))
        signals["keywords"] = question.is_keywords
        signals["listed"] = bool(candidate.also)
        signals["behind"] = min(_best(ranked, sentence) - signals["relevance"], 6)
        others = [
            other.signals["relevance"]
            for other in ranked
            if other is not each and other.sentence.source.document is sentence.source.document
        ]
        signals["ahead"] = min(max(signals["relevance"] - max(others, default=-99), 0), 3)
        candidate.confidence = chance(method, signals)
        found.append(candidate)
    return found


def _best(ranked: Sequence[Ranked], sentence: Sentence) -> float:
    """A replaced edition must not overshadow the one in force."""
    validity = sentence.source.passage.validity
    return max(
        each.signals["relevance"]
        for each in ranked
        if each.sentence.source.passage.validity in (validity, "in_force", "unknown")
    )


def _marked(settings: Settings, question: Question, ranked: Sequence[Ranked]) -> dict[Source, list[reader.Span]]:
    """The extractive reader's spans in the likeliest English passages, by their places in the document."""
    asked = f"What is the {question.text.rstrip('?. ')}?" if question.is_keywords else question.text
    marked, room = {}, _READ_CHARACTERS
    for source in dict.fromkeys(each.sentence.source for each in ranked if each.sentence.is_prose):
        if room > 0 and question.language == source.language == "en" and question.wants != "yes_no":
            start, end = source.sentences[0].span[0], source.sentences[-1].span[1]
            # Runs of white space would cost tokens and confuse the model.
            places = [start + found.start() for found in re.finditer(r"\S|\s+", source.document.text[start:end])]
            text = re.sub(r"\s+", " ", fold(source.document.text[start:end]))
            lead = f"{source.heading}. " if source.heading else ""
            dateline = cue("dateline").match(text)
            spans = reader.find_spans(
                settings, asked, lead + text, after=len(lead) + (dateline.end() if dateline else 0)
            )
            marked[source] = [
                reader.Span(places[max(span.start - len(lead), 0)], places[span.end - len(lead) - 1] + 1, span.margin)
                for span in spans
            ]
            room -= len(lead + text)
    return marked


def _read(question: Question, ranked: Ranked, spans: list[reader.Span]) -> Candidate:
    sentence = ranked.sentence
    first, last = sentence.span
    best = next((span for span in spans if first <= span.start and span.end <= last), None)
    if best is None:
        candidate = _cut(question, ranked)
        candidate.signals |= {"margin": _NO_SPAN, "outread": 6}
        return candidate
    core = with_qualifiers(sentence.text, (best.start - first, best.end - first))
    is_safe = best.margin >= _SAFE_SPAN and not question.is_keywords
    start, end = core if is_safe else deciding_part(sentence.text, core) or core
    signals = {
        "margin": max(best.margin, _NO_SPAN),
        "outread": min(spans[0].margin - best.margin, 6),
        "whole": not is_safe,
    }
    return Candidate(sentence, (first + start, first + end), signals=signals)


def _cut(question: Question, ranked: Ranked) -> Candidate:
    sentence = ranked.sentence
    span, pull = cut_by_words(question, sentence.text, ranked.focus)
    start, end = span or (0, 0)
    return Candidate(sentence, (sentence.span[0] + start, sentence.span[0] + end), signals={"pull": pull})


def _listed(candidate: Candidate, listing: Listing) -> Candidate:
    """The whole list, wherever the passage ends."""
    document = candidate.sentence.source.document
    items = []
    for start, end in listing.items:
        text = document.text[start:end]
        first, last = trimmed(text, split_sentences(text)[0] if len(text) > _LONGEST_ITEM else (0, len(text)))
        items.append((start + first, start + last))
    written = "; ".join(map(document.words, items))
    return Candidate(
        candidate.sentence,
        candidate.sentence.span,
        written=written,
        also=(listing.lead_in, *items),
        signals=candidate.signals,
    )


def _is_an_answer(question: Question, candidate: Candidate) -> bool:
    """A heading, a question and the lead-in of a list only point to one."""
    sentence = candidate.sentence
    if candidate.also:
        return True
    is_lead_in = sentence.text.endswith((":", "：")) and candidate.span[1] >= sentence.span[1] - 1
    return sentence.is_prose and not is_lead_in and is_news(question, candidate.answer)
