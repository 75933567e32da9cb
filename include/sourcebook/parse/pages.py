"""Finds the pages of plain text that was laid out for a printer, and the lines that head and foot them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sourcebook.parse.cues import CUES
from sourcebook.parse.outline import clause_of

_NUMBER = re.compile(r"\d{1,6}")
_LONGEST_MARGIN = 200


class Page(NamedTuple):
    """Its three parts, joined, are its text."""

    header: str
    body: str
    footer: str


def split_pages(text: str) -> list[Page]:
    ends = [found.end() for found in CUES["page_break"].finditer(text)]
    texts = [text[start:end] for start, end in pairwise([0, *ends, len(text)])]
    if len(texts) > 1 and not texts[-1].strip():
        texts[-2:] = ["".join(texts[-2:])]
    if len(texts) == 1:
        return [Page("", text, "")]
    tops = _running([page.lstrip().partition("\n")[0].rstrip() for page in texts])
    feet = _running([page.rstrip().rpartition("\n")[2].lstrip() for page in texts])
    pages = []
    for number, (page, top, foot) in enumerate(zip(texts, tops, feet, strict=True)):
        # What heads the first page too is the title, and is kept there.
        start = page.index(top) + len(top) if top and number else 0
        end = max(start, page.rindex(foot)) if foot else len(page)
        pages.append(Page(page[:start], page[start:end], page[end:]))
    return pages


def _running(lines: list[str]) -> list[str]:
    """Each page's line if it comes back on many pages, the same but for a number that counts with them. Else empty."""
    pages: dict[tuple[str, int], set[int]] = defaultdict(set)
    for page, line in enumerate(lines):
        if len(line) <= _LONGEST_MARGIN and not clause_of(line):
            for form in _forms(" ".join(line.split()), page):
                pages[form].add(page)
    # Left and right pages may differ, so a third of them is enough.
    running = {page for found in pages.values() if len(found) >= max(2, len(lines) / 3) for page in found}
    return [line if page in running else "" for page, line in enumerate(lines)]


def _forms(line: str, page: int) -> Iterator[tuple[str, int]]:
    yield line, 0
    for number in _NUMBER.finditer(line):
        yield f"{line[: number.start()]}\0{line[number.end() :]}", int(number[0]) - page
