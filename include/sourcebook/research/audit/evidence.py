"""Code makes every quote: from a span, out of the stored text."""

from sourcebook.records.findings import SNIPPET_TAG
from sourcebook.records.reports import Evidence
from sourcebook.records.verdicts import Exhibit
from sourcebook.research.sources import Sources
from sourcebook.research.wording import say, worded


def evidence_of(sources: Sources, exhibit: Exhibit, language: str) -> Evidence:
    span, best = exhibit.span, exhibit.best
    hit, profile, trust = sources.hit(span), sources.profile(span), sources.trust(span)
    return Evidence(
        id=span.id,
        **hit.model_dump(include={"document", "title", "section", "version", "start", "end", "page", "context"}),
        **exhibit.model_dump(include={"validity", "relation", "confidence", "answer", "relevance", "weight"}),
        **profile.model_dump(
            include={"publisher", "url", "origin", "fetched_at", "content_hash", "tier", "removed_on"}
        ),
        quote=hit.text,
        best=(best.start - span.start, best.end - span.start) if best else None,
        trust=trust.score,
        trust_parts=trust,
        structured_data=exhibit.statement.model_dump(mode="json", exclude_defaults=True),
        published_at=profile.published,
        effective_at=profile.effective or exhibit.starts,
        identifier=next(iter(profile.identifiers), None),
        note=say(language, "space").join(worded(language, note, {}) for note in exhibit.notes) or None,
        authors=profile.authors or tuple(filter(None, [profile.author])),
        precision=profile.precision,
        effective_precision=profile.effective_precision,
        ocr_confidence=hit.ocr_confidence,
        snippet=SNIPPET_TAG in profile.tags,
        retracted=sources.document_standing(span).retracted,
        commit=profile.commit,
        file=profile.file,
        lines=sources.lines(span) if profile.commit else None,
    )
