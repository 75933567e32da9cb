"""Weighs the terms of a passage or a query for BM25."""

import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from sourcebook.text.cues import Cues
from sourcebook.text.tokens import stem, terms

CUES = Cues(Path(__file__).with_name("words.yaml"))

# BM25's usual constants. The mean length is fixed, so that no vector depends on the rest of the library.
_K1, _B, _MEAN_TERMS = 1.2, 0.75, 150
_MINOR_WEIGHT = 0.25


def passage_vector(text: str, implied: str = "") -> dict[int, float]:
    """BM25's weights without the IDF, which the index applies. An `implied` term counts once, and adds no length."""
    counts = Counter(map(_slot, terms(text)))
    damping = _K1 * (1 - _B + _B * counts.total() / _MEAN_TERMS)
    counts |= Counter(set(map(_slot, terms(implied))))
    return {slot: count * (_K1 + 1) / (count + damping) for slot, count in counts.items()}


def query_vector(text: str, minor: Iterable[str] = ()) -> dict[int, float]:
    """The `minor` terms count for little, as do words about the asking itself."""
    lesser = {*minor, *map(stem, CUES.words("asking"))}
    return {_slot(term): _MINOR_WEIGHT if term in lesser else 1.0 for term in terms(text)}


def _slot(term: str) -> int:
    return zlib.crc32(term.encode())
