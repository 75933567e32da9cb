"""A cross-encoder's judgement of how well a text answers a query."""

import threading
import unicodedata
from collections.abc import Sequence

import numpy as np

from sourcebook.models.runtime import load
from sourcebook.settings import Settings

# English text carries the odd Greek letter or foreign name; past this share of its letters it is not English.
_FOREIGN_SHARE = 0.1
_LAST_LATIN = "\u024f"
# One query keeps every core busy. Were several read at once, each would wait for the last.
_IN_TURN = threading.Lock()


def relevance(settings: Settings, query: str, texts: Sequence[str]) -> list[float]:
    """From 0 to 1 for each text. One model reads them all, so that their scores compare."""
    return [as_probability(logit) for logit in logits(settings, query, texts)]


def as_probability(logit: float) -> float:
    return float(np.exp(-np.logaddexp(0, -logit)))


def logits(settings: Settings, query: str, texts: Sequence[str]) -> np.ndarray:
    if not texts:
        return np.empty(0)
    query, *texts = (unicodedata.normalize("NFKC", text) for text in (query, *texts))  # Full-width letters are Latin.
    english = all(map(in_latin_script, (query, *texts)))
    model = load(
        settings, settings.models.reranker if english else settings.models.multilingual_reranker, "classification"
    )
    longest_first = sorted(set(texts), key=len, reverse=True)  # So that the cores finish together.
    with _IN_TURN:
        read = model.side_by_side(lambda text: model.run(model.pair(query, text))[0], longest_first)
    by_text = dict(zip(longest_first, read, strict=True))
    outputs = np.array([by_text[text] for text in texts], dtype=float)
    return outputs[:, 0] if outputs.shape[1] == 1 else outputs[:, -1] - outputs[:, 0]


def in_latin_script(text: str) -> bool:
    if text.isascii():
        return True
    letters = [character for character in text if character.isalpha()]
    return sum(letter > _LAST_LATIN for letter in letters) <= _FOREIGN_SHARE * len(letters)
