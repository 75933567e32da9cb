"""Ranks the sentences of all passages by how likely they are to hold the answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sourcebook.models import reranker
from sourcebook.research.read.builtin.cutting import is_of_the_kind
from sourcebook.research.read.builtin.question import Question
from sourcebook.research.read.builtin.sources import Sentence, Source
from sourcebook.settings import Settings
from sourcebook.text.tokens import HAN
from sourcebook.text.vocabulary import Vocabulary, vocabulary, weight

_RERANKED = 30  # Sentences. Each costs a run of the cross-encoder.
_IN_HEADING = 0.25  # A sentence need not repeat what its heading says.
_LONGEST_SHOWN = 500  # Characters of a sentence that the cross-encoder reads.
_SUREST = 1e-4


@dataclass(eq=False)
class Ranked:
    sentence: Sentence
    focus: dict[str, float]
    """How much each of the question's words matters here."""
    signals: dict[str, float]


def rank(settings: Settings, question: Question, sources: Sequence[Source]) -> list[Ranked]:
    """The sentences worth reading, by the cross-encoder's judgement."""
    sentences = list(
        {
            (each.source.passage.hit.version, each.span): each
            for source in reversed(sources)
            for each in source.sentences
        }.values()
    )
    words = {sentence: Vocabulary(sentence.said) for sentence in sentences}
    rarity = {
        word: weight(word) / math.log(3 + sum(held.has(word) for held in words.values())) for word in question.words
    }
    best = max((_logit(source.passage.hit.score) for source in sources), default=0)
    ranked = []
    for sentence in sentences:
        source, hit = sentence.source, sentence.source.passage.hit
        shared = {word: worth for word, worth in rarity.items() if source.language == "zh" or not HAN.search(word)}
        focus = {
            word: worth * (_IN_HEADING if vocabulary(source.heading).has(word) else 1) for word, worth in shared.items()
        }
        signals = {
            "said": _held(focus, words[sentence]),
            "near": _held(shared, vocabulary(source.setting)),
            "known": _held(shared, source.document.vocabulary),
            "passage": _logit(hit.score if hit.relevance is None else hit.relevance),
            "searched": max(_logit(hit.score) - best, -10),
            "untyped": not is_of_the_kind(question, sentence.text),
        }
        ranked.append(Ranked(sentence, focus, signals))
    ranked = sorted(ranked, key=_promise, reverse=True)[:_RERANKED]
    for each, logit in zip(
        ranked, reranker.logits(settings, question.text, [_shown(each.sentence) for each in ranked]), strict=True
    ):
        each.signals["relevance"] = float(logit)
    return sorted(ranked, key=lambda each: -each.signals["relevance"])


def _promise(ranked: Ranked) -> float:
    signals = ranked.signals
    return 10 * signals["said"] + 0.5 * signals["searched"] - 2 * signals["untyped"]


def _shown(sentence: Sentence) -> str:
    items = " ".join(map(sentence.source.document.words, sentence.opens.items)) if sentence.opens else ""
    return f"{sentence.source.heading}: {f'{sentence.said} {items}'.strip()[:_LONGEST_SHOWN]}".removeprefix(": ")


def _held(focus: dict[str, float], words: Vocabulary) -> float:
    return sum(worth * words.holds(word) for word, worth in focus.items()) / (sum(focus.values()) or 1)


def _logit(probability: float) -> float:
    bounded = min(max(probability, _SUREST), 1 - _SUREST)
    return math.log(bounded / (1 - bounded))
