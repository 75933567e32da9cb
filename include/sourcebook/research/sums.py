"""A reader or writer names a sum over cited figures, and code does it."""

from collections.abc import Sequence

from sourcebook.records.answers import Quote
from sourcebook.text.arithmetic import calculate, written
from sourcebook.text.quantities import find_quantities

RESULT = "{}"
"""Where the result goes, in what a language model writes."""


def result_of(expression: str, quotes: Sequence[Quote], question: str) -> str:
    """It may apply cited figures to the question's own. Raises ValueError, with the cause, for any other figure."""
    cited = [f"{quote.text}\n{quote.context}" for quote in quotes]
    try:
        calculate(expression, [question])
    except ValueError:
        cited.append(question)  # Never for a sum that the question alone would do: no source would bear it out.
    return written(calculate(expression, cited))


def working(expression: str, quotes: Sequence[Quote], question: str) -> str:
    return f"{expression} = {result_of(expression, quotes, question)}"


def computed(text: str, shown: str | None) -> list[str]:
    """The figures of the text that are the result of the working `shown`, with their units."""
    if not shown:
        return []
    result = shown.partition(" = ")[2]
    digits = result.lstrip("-").replace(",", "")
    same = (q.text for q in find_quantities(text) if "".join(c for c in q.text if c in "0123456789.") == digits)
    return [result, result.lstrip("-"), *same]
