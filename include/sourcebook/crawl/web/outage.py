"""Tells an outage from news. One page can say anything, so the sign is many addresses giving one answer."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sourcebook.crawl.web.markup import Gist
from sourcebook.records.findings import Finding, Problem

_BATCH = 100  # Changed pages that wait, in memory, to be compared.
_MANY, _FEW = 10, 3


class Change(NamedTuple):
    url: str
    now: Gist
    before: Gist | None
    """Null for an address that is not stored."""
    accept: Callable[[], Iterator[Finding]]


class OutageWatch:
    """Holds back what would replace stored pages, until it is seen whether they all say the same."""

    def __init__(self, known: int, gist_of_nothing: Callable[[str], Gist | None]) -> None:
        self._known, self._ask = known, gist_of_nothing
        self._held: list[Change] = []
        self._notices: dict[str, list[str]] = {}
        self._nothing: list[Gist | None] = []

    def doubts(self, gist: Gist) -> bool:
        """Whether a new address says what a changed one does."""
        return gist.shape in self._notices or any(change.now.shape == gist.shape for change in self._held)

    def hold(self, change: Change) -> Iterator[Finding]:
        self._held.append(change)
        if len(self._held) >= _BATCH:
            yield from self._release()

    def finish(self) -> Iterator[Finding]:
        yield from self._release()
        for urls in self._notices.values():
            yield Problem(
                message=f"{len(urls)} address(es), such as {urls[0]}, give one and the same page, as in an outage or "
                "behind a login. Their stored text is kept."
            )

    def _release(self) -> Iterator[Finding]:
        held, self._held = self._held, []
        alike = defaultdict(list)
        for change in held:
            alike[change.now.shape].append(change)
        for shape, changes in alike.items():
            if shape in self._notices or self._is_notice(changes):
                self._notices.setdefault(shape, []).extend(change.url for change in changes)
        for change in held:
            if change.now.shape not in self._notices:
                yield from change.accept()

    def _is_notice(self, changes: list[Change]) -> bool:
        """Aliases of one page, and pages that differ only in their figures, were alike before as well."""
        before = [change.before for change in changes if change.before]
        is_one_text = len({change.now.text for change in changes}) == 1
        differed = len({gist.text if is_one_text else gist.shape for gist in before}) > 1
        if differed and len(before) >= min(_MANY, max(_FEW, self._known / 2), self._known):
            return True
        if self._known >= _MANY or all(c.before and c.before.heading == c.now.heading for c in changes):
            return False
        # With few addresses to compare, one more is made up.
        self._nothing = self._nothing or [self._ask(changes[0].url)]
        return any(gist and gist.shape == changes[0].now.shape for gist in self._nothing)
