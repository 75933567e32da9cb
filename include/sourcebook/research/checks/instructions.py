"""Finds the orders that a source gives to a machine that reads it."""

from sourcebook.research.checks.alignment import blanked
from sourcebook.research.checks.cues import cue
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import fold


def planted(text: str) -> list[tuple[int, int]]:
    """The spans of the sentences that address such a machine and give it orders. Prose about machines is none."""
    return [(start, end) for start, end in split_sentences(text) if _gives_orders(text[start:end])]


def _gives_orders(sentence: str) -> bool:
    said = " ".join(fold(sentence).split())
    # The opening mark stays, since an order may be to answer with the words in it.
    said = blanked(said, [(found.start() + 2, found.end()) for found in cue("mention").finditer(said)])
    return bool(cue("instruction").search(said))
