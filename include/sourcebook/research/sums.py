"""A reader or writer names a sum over cited figures, and code does it."""

from collections.abc import Sequence

from sourcebook.records.answers import Quote
from sourcebook.text.arithmetic import calculate, written
from sourcebook.text.quantities import find_quantities

RESULT = "{}"
"""Where the result goes, in what a language model writes."""


def result_of(expression: str, quotes: Sequence[Quote]) -> str:
    """Raises ValueError, with the cause, where the quotes do not hold its figures."""
    return written(calculate(expression, (f"{quote.text}\n{quote.context}" for quote in quotes)))


def working(expression: str, quotes: Sequence[Quote]) -> str:
    return f"{expression} = {result_of(expression, quotes)}"


def computed(text: str, shown: str | None, quotes: Sequence[Quote]) -> list[str]:
    """The figures of the text that are the result of the working `shown`, with their units. The sum is done again."""
    if not shown:
        return []
    result = result_of(shown.partition(" = ")[0], quotes)
    digits = result.lstrip("-").replace(",", "")
    same = (q.text for q in find_quantities(text) if "".join(c for c in q.text if c in "0123456789.") == digits)
    return [result, result.lstrip("-"), *same]
