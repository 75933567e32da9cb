"""Shows passages to a language model as numbered sentences and rows, and turns its numbers back into spans."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from sourcebook.records.answers import Passage, Span
from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.research.model import size
from sourcebook.research.sources import Sources, file_name
from sourcebook.research.wording import say
from sourcebook.text.sentences import one_line, split_clauses, split_sentences


class Numbered:
    def __init__(
        self,
        sources: Sources,
        passages: Sequence[Passage],
        room: int,
        *,
        briefly: bool = False,
        remark: Callable[[Span], str] = lambda _: "",
    ) -> None:
        """Shows as many of the passages, from the first, as fit into `room`. `briefly`: under short headings."""
        self._sources, self._briefly, self._remark = sources, briefly, remark
        self.spans: dict[int, Span] = {}
        self.text = ""
        for count in range(len(passages), 0, -1):
            self.spans = {}
            self.text = "\n".join(self._lines(passages[:count]))
            if size(self.text) <= room:
                break

    def quoted(self, numbers: Sequence[int]) -> tuple[Span, ...]:
        """Neighbouring sentences are one quote, as far as they fit. The one with the first number comes first."""
        runs: list[Span] = []
        for span in (self.spans[number] for number in sorted(set(numbers))):
            if runs and self._follows(runs[-1], span):
                runs[-1] = runs[-1].but(end=span.end)
            else:
                runs.append(span)
        first = self.spans[numbers[0]]
        return tuple(sorted(runs, key=lambda r: not (r.version == first.version and r.start <= first.start < r.end)))

    def _follows(self, before: Span, span: Span) -> bool:
        if before.version != span.version or not before.end <= span.start < span.end <= before.start + LONGEST_QUOTE:
            return False
        between = self._sources.text(before.but(start=before.end, end=span.start))
        is_row = any(self._sources.hit(each).context for each in (before, span))
        return not (between.strip() or is_row) and self._sources.stand_alike(before, span)

    def _lines(self, passages: Sequence[Passage]) -> Iterator[str]:
        versions = list(dict.fromkeys(passage.hit.version for passage in passages))
        ordered = sorted(passages, key=lambda passage: (versions.index(passage.hit.version), passage.hit.start))
        for _, group in groupby(ordered, lambda passage: passage.hit.version):
            own = list(group)
            yield f"\nSource: {_name(own[0]) if self._briefly else _about(own[0])}"
            place = None
            for passage in own:
                hit = passage.hit
                if (heading := (hit.section, hit.context, passage.validity)) != place:
                    standing = say("en", f"validity_{passage.validity}")
                    if not self._briefly:
                        yield f"Section ({standing}): {one_line(hit.section)}".rstrip(": ")
                    elif hit.section not in ("", hit.title):
                        yield f"Section: {one_line(hit.section.rpartition(' > ')[2])}"
                    yield from [f"Table: {' / '.join(hit.context.splitlines())}"] * bool(hit.context)
                    place = heading
                else:
                    yield "…"
                for start, end in units(hit.text):
                    span = Span(version=hit.version, start=hit.start + start, end=hit.start + end)
                    self.spans[len(self.spans) + 1] = span
                    yield f"[{len(self.spans)}] {self._remark(span)}{one_line(hit.text[start:end])}"


def _name(passage: Passage) -> str:
    profile = passage.profile
    return one_line(", ".join((*profile.identifiers[:1], profile.title or file_name(profile))))


def _about(passage: Passage) -> str:
    profile = passage.profile
    days = {"published": profile.published_as_given, "effective": profile.effective_as_given}
    names = (profile.publisher, *profile.identifiers[:1], profile.title, file_name(profile))
    facts = (*names, *(f"{name} {day}" for name, day in days.items() if day))
    return one_line(", ".join(dict.fromkeys(filter(None, facts))))


def units(text: str) -> Iterator[tuple[int, int]]:
    """Sentences and rows. One that is too long to quote is cut where a clause ends, if it can be."""
    for start, end in split_sentences(text):
        while end - start > LONGEST_QUOTE:
            clauses = split_clauses(text[start : start + LONGEST_QUOTE])
            cut = start + (clauses[-2][1] if clauses[1:] else LONGEST_QUOTE)
            yield start, cut
            start = end - len(text[cut:end].lstrip())
        yield start, end
