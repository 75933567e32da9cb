"""A small classifier for questions that no rule fits: it weighs the words that a question shares with each intent."""

import math
from collections.abc import Mapping

from sourcebook.research.planning.routing import Intent
from sourcebook.text.tokens import has_unspaced, terms


def classify(question: str, intents: Mapping[str, Intent]) -> str | None:
    """The intent that scores highest, where one does. A word counts for less the more intents list it."""
    known = {name: _features(intent.words) for name, intent in intents.items()}
    scores = dict.fromkeys(known, 0.0)
    for feature in _features(question):
        holders = [name for name in known if feature in known[name]]
        for name in holders:
            scores[name] += math.log(1 + len(known) / len(holders))
    best = [name for name, score in scores.items() if score == max(scores.values()) > 0]
    return best[0] if len(best) == 1 else None


def _features(text: str) -> set[str]:
    """A single Chinese character says too little."""
    return {term for word in text.split() for term in terms(word) if len(term) > 1 or not has_unspaced(term)}
