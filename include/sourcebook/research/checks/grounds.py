"""What a claim may draw on: its quotes written out as prose, their headings, and the results of sums."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sourcebook.parse.rows import SEPARATOR, labelled
from sourcebook.records.answers import Quote
from sourcebook.text.tokens import HAN, content_words, fold
from sourcebook.text.vocabulary import vocabulary


class Grounds(NamedTuple):
    statements: tuple[str, ...]
    """One for each quote."""
    heading: str
    computed: tuple[str, ...]
    has_table: bool

    @property
    def text(self) -> str:
        return "\n".join(self.statements)

    @property
    def everything(self) -> str:
        return "\n".join((self.heading, *self.statements, *self.computed))

    def holds(self, claim: str) -> float:
        """The share of the claim's words that stand in it."""
        return vocabulary(self.everything).coverage(content_words(claim))


def grounds_of(quotes: Sequence[Quote], computed: Sequence[str] = ()) -> Grounds:
    return Grounds(
        statements=tuple(dict.fromkeys(plain(_stated(quote)) for quote in quotes)),
        heading="\n".join(dict.fromkeys(plain(quote.heading) for quote in quotes if quote.heading)),
        computed=tuple(map(plain, computed)),
        has_table=any(map(_is_row, quotes)),
    )


def plain(text: str) -> str:
    """On one line, and folded. A line break is no space in Chinese, nor after a hyphen."""
    joined = re.sub(r"(?<=\w-)\n\s*|(?<=[一-鿿])\s+(?=[一-鿿\d])|(?<=\d)\s+(?=[一-鿿])", "", text)
    return fold(" ".join(joined.split()))


def bare(text: str) -> str:
    """For telling whether two texts are the same words."""
    return plain(text).casefold().strip(' .。;；,，"“”')


def is_chinese(text: str) -> bool:
    return sum(map(len, HAN.findall(text))) > len(re.findall("[A-Za-z]+", text))


def _is_row(quote: Quote) -> bool:
    return SEPARATOR in quote.text or SEPARATOR in quote.context


def _stated(quote: Quote) -> str:
    if not _is_row(quote):
        return f"{quote.context} {quote.text}"
    notes = [line.rstrip(".。:：") for line in quote.context.splitlines() if "|" not in line]
    return ". ".join([*notes, *(_row(row, quote.context) for row in quote.text.splitlines() if row.strip())]) + "."


def _row(row: str, context: str) -> str:
    cells = [f"{header} = {value}" if header else value for header, value in labelled(row, context)]
    return f"{cells[0]}: {'; '.join(cells[1:])}" if len(cells) > 1 else "".join(cells)
