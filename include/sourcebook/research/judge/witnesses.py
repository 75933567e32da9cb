"""A finding with all that is known of its source: its validity on the day asked, its origin and its trust."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import or_, select

from sourcebook.catalog.fetched_pages import last_read
from sourcebook.catalog.tables.library import documents, listings, refusals
from sourcebook.provenance.dating import starts_on
from sourcebook.provenance.trust import AUTHORITY_WEIGHT, EXPERTISE_WEIGHT
from sourcebook.records.answers import Finding, Span
from sourcebook.records.findings import SNIPPET_TAG
from sourcebook.records.profiles import Change, Profile, Standing, Trust, as_given
from sourcebook.records.reasons import Reason, because
from sourcebook.records.runs import Found
from sourcebook.records.verdicts import Exhibit
from sourcebook.research.sources import Sources
from sourcebook.text.quantities import find_quantities

_DOUBTFUL_OCR = 0.85  # Under this, a digit may well be misread.


@dataclass(frozen=True, eq=False)
class Witness:
    finding: Finding
    exhibits: tuple[Exhibit, ...]
    """One for each span. The first, the deciding one, gives the finding its standing."""
    profile: Profile
    trust: Trust
    text: str
    doubts: Sequence[Change]
    """What may have replaced or amended its place."""

    @property
    def id(self) -> str:
        return self.exhibits[0].id

    @property
    def confidence(self) -> float:
        return self.exhibits[0].confidence

    @property
    def in_force(self) -> bool:
        """Or not known to be otherwise."""
        return self.exhibits[0].validity in ("in_force", "unknown")

    @property
    def start(self) -> date | None:
        return self.profile.effective or self.exhibits[0].starts or self.profile.published

    @property
    def start_as_given(self) -> str | None:
        own = self.exhibits[0].starts
        return self.profile.effective_as_given or (own and own.isoformat()) or self.profile.published_as_given

    @property
    def standing(self) -> float:
        """Trust without recency, since age alone never voids a source."""
        if self.trust.expertise is None:
            return self.trust.authority
        weighed = AUTHORITY_WEIGHT * self.trust.authority + EXPERTISE_WEIGHT * self.trust.expertise
        return weighed / (AUTHORITY_WEIGHT + EXPERTISE_WEIGHT)

    def changed(self, /, *added: Reason, **changes: object) -> "Witness":
        first, *rest = (each.but(**changes) for each in self.exhibits)
        return replace(self, exhibits=(first.but(notes=(*added, *first.notes)), *rest))

    def shown(self, relation: str) -> list[Exhibit]:
        return [each.but(relation=relation) for each in self.exhibits]


def witness(sources: Sources, finding: Finding, found: Sequence[Found]) -> Witness:
    span = finding.spans[0]
    confidence = round(finding.confidence * (sources.hit(span).ocr_confidence or 1), 4)
    # "The line reopens from 3 May" answers "when", and is true before that day.
    timeless = any(each.kind == "date" for each in find_quantities(finding.answer))
    first, *rest = (exhibit(sources, s, found, timeless=timeless).but(confidence=confidence) for s in finding.spans)
    first = first.but(answer=finding.answer, statement=finding.statement)
    known = (sources.profile(span), sources.trust(span), sources.text(span), sources.standing(span).doubts)
    return Witness(finding, (first, *rest), *known)


def exhibit(sources: Sources, span: Span, found: Sequence[Found] = (), *, timeless: bool = False) -> Exhibit:
    profile, standing = sources.profile(span), sources.standing(span)
    validity, notes = standing.validity, list(_notes(profile, standing))
    starts = None if timeless else starts_on(sources.text(span), profile.published)
    if starts and starts > sources.day and validity in ("in_force", "unknown"):
        validity, notes = "not_yet_effective", [because("not_yet_effective", day=starts)]
    holding = (
        f for f in found if f.span.version == span.version and f.span.start < span.end and span.start < f.span.end
    )
    relevance = max((each.score if each.relevance is None else each.relevance for each in holding), default=0)
    notes += _cautions(sources, span)
    return Exhibit(span=span, validity=validity, notes=tuple(notes), starts=starts, relevance=round(relevance, 5))


def _notes(profile: Profile, standing: Standing) -> Iterator[Reason]:
    if standing.retracted:
        yield because("status_retracted")
    elif standing.validity == "unknown" and standing.doubts:
        doubted = standing.doubts[0]
        yield because(f"doubt_{doubted.doubt}", by=doubted.name) if doubted.name else because("doubt_withheld")
    elif standing.replaced_by and not standing.replaced_by[0].doubt:
        yield _changed("replaced", standing.replaced_by[0])
    elif standing.amended_by and not standing.amended_by[0].doubt:
        yield _changed("amended", standing.amended_by[0])
    elif standing.validity == "not_yet_effective":
        day = max(filter(None, (profile.applies_from, standing.effective)), default=None)
        yield because("not_yet_effective", day=profile.effective_as_given if day == profile.effective else day)
    elif standing.validity in ("not_adopted", "superseded", "expired"):
        yield because(f"status_{profile.status}" if standing.validity == "not_adopted" else standing.validity)
    elif profile.removed_on:
        yield because("removed", day=profile.removed_on)


def _changed(code: str, change: Change) -> Reason:
    if not change.name:
        return because(f"{code}_withheld")
    day = as_given(change.since, change.precision)
    return because(f"{code}_on", by=change.name, day=day) if day else because(code, by=change.name)


def _cautions(sources: Sources, span: Span) -> Iterator[Reason]:
    profile = sources.profile(span)
    if SNIPPET_TAG in profile.tags:
        yield because("snippet")
    if (sources.hit(span).ocr_confidence or 1) < _DOUBTFUL_OCR:
        yield because("doubtful_ocr")
    own = select(documents.c.locator).where(documents.c.key == profile.key)
    containers = select(listings.c.container).where(listings.c.key == profile.key)
    refused = select(refusals.c.refused_at).where(or_(refusals.c.locator.in_(own), refusals.c.locator.in_(containers)))
    with sources.catalog.read() as connection:
        failed = (
            connection.scalar(refused.where(refusals.c.refused_at > profile.fetched_at)) if profile.current else None
        )
        read = last_read(connection, profile.key) if profile.current and profile.url else None
    if read and (sources.day - read.date()).days > sources.catalog.settings.research.overdue_days:
        yield because("unchecked_since", day=read.date())
    if failed:
        yield because("update_failed", day=failed.date())
