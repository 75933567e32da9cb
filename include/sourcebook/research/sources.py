"""Turns spans into text, with their place and their standing on one day. Stages hand on spans, and read words here."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_capture, load_parsed, load_profiles
from sourcebook.parse.lines import Lines, lines_of
from sourcebook.parse.rows import labelled
from sourcebook.provenance.trust import trust
from sourcebook.provenance.validity import standing_at, validities
from sourcebook.records.answers import Passage, Quote, Span
from sourcebook.records.errors import NotFoundError
from sourcebook.records.hits import Hit
from sourcebook.records.parsed import ParsedDocument
from sourcebook.records.profiles import Profile, Standing, Trust
from sourcebook.records.runs import Found
from sourcebook.text.sentences import one_line

_parsed = lru_cache(maxsize=32)(load_parsed)  # Versions never change.


class Sources:
    def __init__(self, catalog: Catalog, day: date, since: date | None = None) -> None:
        """`since` is an earlier day that is asked about too: what was retired after it can still be cited."""
        self.catalog, self.day, self._since = catalog, day, min(day, since or day)
        self._profiles: dict[str, Profile | None] = {}
        self._standings: dict[str, Standing] = {}
        self._lines: dict[str, Lines] = {}

    def citable(self, spans: Iterable[Span]) -> bool:
        """Whether all their versions can still be cited. Ask this before anything else about a span."""
        wanted = {span.version for span in spans}
        if new := wanted - self._profiles.keys():
            self._profiles |= dict.fromkeys(new) | load_profiles(self.catalog, new)
        return all((p := self._profiles[version]) and (p.removed_on or date.max) > self._since for version in wanted)

    def profile(self, span: Span) -> Profile:
        self.citable([span])
        profile = self._profiles[span.version]
        assert profile is not None, "only what is citable is asked about"
        return profile

    def parsed(self, span: Span) -> ParsedDocument:
        return _parsed(self.catalog, span.version)

    def text(self, span: Span) -> str:
        return self.parsed(span).text[span.start : span.end]

    def lines(self, span: Span) -> tuple[int, int] | None:
        """In the file that it was read from."""
        if span.version not in self._lines:
            try:
                self._lines[span.version] = lines_of(load_capture(self.catalog, span.version)[1], self.parsed(span))
            except NotFoundError:  # The quote holds without its file.
                return None
        return self._lines[span.version].of(span.start, span.end)

    def trust(self, span: Span) -> Trust:
        return trust(self.profile(span), self.day)

    def document_standing(self, span: Span) -> Standing:
        if self.profile(span).version not in self._standings:
            unknown = [p for version, p in self._profiles.items() if p and version not in self._standings]
            self._standings |= validities(self.catalog, unknown, self.day)
        return self._standings[span.version]

    def standing(self, span: Span) -> Standing:
        """Of this place: `amended_by` keeps only the amendments that name its clause, and those replace it."""
        return standing_at(self.document_standing(span), self.parsed(span).text, span.start, span.end)

    def stand_alike(self, a: Span, b: Span) -> bool:
        """A quote has one validity, so it must not run from a clause in force into an amended one."""
        return self.standing(a).validity == self.standing(b).validity

    def hit(self, span: Span, score: float = 1, relevance: float | None = None) -> Hit:
        parsed, profile = self.parsed(span), self.profile(span)
        section = bisect_right(parsed.sections, span.start, key=lambda section: section.start) - 1
        block = bisect_right(parsed.blocks, span.start, key=lambda block: block.start) - 1
        anchors = parsed.anchors_of(span.start, span.end)
        read = [anchor.confidence for anchor in anchors if anchor.confidence is not None]
        return Hit(
            **span.model_dump(),
            document=profile.document,
            title=profile.title,
            section=" > ".join(parsed.sections[section].path) if section >= 0 else "",
            text=self.text(span),
            page=anchors[0].page if anchors else None,
            score=score,
            relevance=relevance,
            context=parsed.blocks[block].context if block >= 0 else "",
            ocr_confidence=round(sum(read) / len(read), 3) if read else None,
        )

    def passage(self, found: Found) -> Passage:
        span = found.span
        hit = self.hit(span, found.score, found.relevance)
        return Passage(hit=hit, profile=self.profile(span), validity=self.standing(span).validity)

    def quote(self, span: Span) -> Quote:
        hit, profile = self.hit(span), self.profile(span)
        days = (
            f"{name} {day}"
            for name, day in (("published", profile.published_as_given), ("effective", profile.effective_as_given))
            if day
        )
        about = (profile.publisher, *profile.identifiers, profile.title or file_name(profile), *days, hit.section)
        return Quote(text=hit.text, context=hit.context, heading=". ".join(dict.fromkeys(filter(None, about))))

    def quotes(self, spans: Iterable[Span]) -> list[Quote]:
        """In the order of their text, so that a list's lead-in stands before its items."""
        return [self.quote(span) for span in sorted(set(spans), key=lambda span: (span.version, span.start, span.end))]

    def stated(self, span: Span) -> str:
        """What it says, on one line. A table's row is given its headers."""
        hit = self.hit(span)
        pairs = labelled(hit.text, hit.context) if hit.context and "\n" not in hit.text.strip() else []
        if any(header for header, _ in pairs):
            return "; ".join(f"{header}: {value}" if header else value for header, value in pairs)
        return one_line(hit.text)

    def name(self, span: Span) -> str:
        """How a sentence of the report refers to its document."""
        profile = self.profile(span)
        own = " ".join(filter(None, (profile.publisher, *profile.identifiers[:1])))
        return one_line(own or profile.title or file_name(profile))


def file_name(profile: Profile) -> str:
    """Without the folders, which are nobody else's business."""
    return profile.document if "://" in profile.document else profile.document.rpartition("/")[2]
