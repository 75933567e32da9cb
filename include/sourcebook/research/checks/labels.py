"""Whether a few words of a language model's, such as a label or a rewritten question, add nothing of their own."""

from collections.abc import Sequence

from sourcebook.records.answers import Quote
from sourcebook.research.checks.claims import UNFOUNDED, faults
from sourcebook.research.checks.grounds import grounds_of, is_chinese, plain
from sourcebook.text.sentences import one_line

_HELD = 0.5  # The share of a label's words that must stand in the question or the quotes.


def founded(words: str, question: str, quotes: Sequence[Quote] = ()) -> str:
    """The words on one line, or nothing where they bring in an address, a figure, a name or another matter."""
    grounds, text = grounds_of([Quote(text=question), *quotes]), plain(words)
    if not text or any(faults(text, grounds, UNFOUNDED)):
        return ""
    is_translated = bool(quotes) and all(is_chinese(quote.text) != is_chinese(text) for quote in quotes)
    return one_line(words) if is_translated or grounds.holds(text) >= _HELD else ""
