"""Tokenizes a few texts without building a whole multilingual tokenizer, which takes a second.

A Unigram tokenizer picks only pieces that occur in the text, so one that knows just those splits it the same way.
The pieces lie sorted in a file, of which a search reads a few pages.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram

_PIECES, _BARE = "pieces.npy", "bare.json"


class Tokens(NamedTuple):
    ids: list[int]
    type_ids: list[int]


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._pieces = np.load(folder / _PIECES, mmap_mode="r")
        bare = json.loads((folder / _BARE).read_bytes())
        self._steps = Tokenizer.from_str(bare["tokenizer"])
        self._always, self._unknown, self._longest = bare["always"], bare["unknown"], bare["longest"]

    def token_ids(self, text: str) -> list[int]:
        return self.tokens(text).ids

    def tokens(self, first: str, second: str | None = None) -> Tokens:
        """Of a text or a pair, however long."""
        texts = (first, second or "")
        known = {number: (piece, score) for number, piece, score in (*self._always, *self._occurring(texts))}
        numbers = sorted(known)
        tokenizer = Tokenizer(Unigram([known[number] for number in numbers], self._unknown))
        for step in ("normalizer", "pre_tokenizer", "post_processor"):
            setattr(tokenizer, step, getattr(self._steps, step))
        encoding = tokenizer.encode(first, second)
        return Tokens([numbers[place] for place in encoding.ids], encoding.type_ids)

    def _occurring(self, texts: tuple[str, ...]) -> list[tuple[int, str, float]]:
        split, normalise = self._steps.pre_tokenizer.pre_tokenize_str, self._steps.normalizer.normalize_str
        stretches = {
            word[start:end].encode()
            for word in {word for text in texts for word, _ in split(normalise(text))}
            for start in range(len(word))
            for end in range(start + 1, min(start + self._longest, len(word)) + 1)
        }
        pieces = self._pieces["piece"]
        sought = np.array(list(stretches), pieces.dtype)
        nearest = self._pieces[np.minimum(pieces.searchsorted(sought), len(pieces) - 1)]
        found = nearest[nearest["piece"] == sought].tolist()
        return [(number, piece.decode(), score) for number, piece, score in found]


@cache
def read_vocabulary(file: Path) -> Vocabulary | None:
    """That of the tokenizer in this file, if `write_vocabulary` left one beside it."""
    return Vocabulary(file.parent) if file.with_name(_PIECES).exists() and file.with_name(_BARE).exists() else None


def write_vocabulary(file: Path, folder: Path) -> None:
    """Writes nothing for the kinds of tokenizer that this does not hold for."""
    # The scores as the tokenizer reads them: their last digit can decide between two ways to split a word.
    definition = json.loads(Tokenizer.from_file(str(file)).to_str())
    model = definition["model"]
    if not (
        model["type"] == "Unigram"
        and model["unk_id"] is not None
        and not model.get("byte_fallback")
        and all(definition[step] for step in ("normalizer", "pre_tokenizer", "post_processor"))
        and definition["post_processor"]["type"] == "TemplateProcessing"
        and all(token["special"] for token in definition["added_tokens"])
        and len(dict(model["vocab"])) == len(model["vocab"])
        and not any(piece.endswith("\0") for piece, _ in model["vocab"])  # NumPy would drop it.
    ):
        return
    entries = [(number, piece, score) for number, (piece, score) in enumerate(model["vocab"])]
    # Special tokens keep their numbers, and the lowest score sets the price of an unknown character.
    special = (number for token in definition["post_processor"]["special_tokens"].values() for number in token["ids"])
    first = max(model["unk_id"], *special) + 1
    if first > len(entries):
        return
    steps = {**definition, "model": {**model, "vocab": model["vocab"][:first]}, "added_tokens": []}
    bare = {
        "tokenizer": json.dumps(steps),
        "always": [*entries[:first], min(entries, key=lambda entry: entry[2])],
        "unknown": model["unk_id"],
        "longest": max(len(piece) for _, piece, _ in entries),
    }
    (folder / _BARE).write_text(json.dumps(bare))
    rows = sorted(((number, piece.encode(), score) for number, piece, score in entries), key=lambda row: row[1])
    width = max(len(piece) for _, piece, _ in rows)
    np.save(folder / _PIECES, np.array(rows, [("number", "<i4"), ("piece", f"S{width}"), ("score", "<f8")]))
