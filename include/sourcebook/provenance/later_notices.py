"""Finds a notice that has changed a quote's matter since its report was written, without naming the quoted clause."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_profiles, read_profile, version_text
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.models.embedder import Embedder
from sourcebook.models.runtime import load
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import NOTICE, REPORTING_TIERS
from sourcebook.provenance.validity import is_later_notice
from sourcebook.records.profiles import Change, Profile
from sourcebook.records.reports import Evidence
from sourcebook.settings import Settings
from sourcebook.text.quantities import find_quantities, same_quantity
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import content_words
from sourcebook.text.vocabulary import Vocabulary

SETS_RULES = profiles.c.current & profiles.c.tier.not_in(REPORTING_TIERS)

NOTICES_READ, _CHARACTERS_READ = 20, 20_000  # A publisher's newest. A notice is short.
_SAME_MATTER = 0.75  # The share of a quote's words, figures aside, that one sentence and its title must hold.
_OWN_WORDS = 0.6  # A sentence with this share of them is no rewording.
_SAME_SENSE = 0.45  # A cosine that rewordings reach, and that notices on other matters seldom do.


def later_notice(
    catalog: Catalog,
    evidence: Evidence,
    source: Profile,
    amendments: list[Change],
    asked: tuple[datetime, date],
    day: date,
) -> str | None:
    """Its version. `asked` is when the question was put and the day that it was about; what held then is no news."""
    asked_at, as_of = asked

    def is_news(notice: Profile, since: date | None) -> bool:
        return notice.fetched_at > asked_at or (since or date.min) > as_of

    speakers = load_profiles(catalog, (change.stated_in for change in amendments))
    for change in amendments:
        if (notice := speakers.get(change.stated_in)) and is_news(notice, change.since):
            return notice.version
    for notice in _publisher_s_newest(catalog, source):
        is_later = is_news(notice, notice.applies_from) and is_later_notice(notice, source, day)
        if is_later and says_otherwise(catalog, notice, evidence.quote, evidence.answer):
            return notice.version
    return None


def rewording(settings: Settings, quote: str, answer: str, sentences: Sequence[str]) -> str | None:
    """The sentence of a later notice that seems to announce, in other words, another figure than the answer's."""
    matter, figures = _matter(quote), find_quantities(answer)

    def could_replace(sentence: str) -> bool:
        given = find_quantities(sentence)
        alike = [same_quantity(ours, theirs) for ours in figures for theirs in given if ours.kind == theirs.kind]
        return False in alike and True not in alike and Vocabulary(sentence).coverage(matter) < _OWN_WORDS

    if not (likely := [s for s in sentences if matter and CUES["tells_of_change"].search(s) and could_replace(s)]):
        return None
    embedder = Embedder(load(settings, settings.models.embedder, "embedding"))
    own, *others = embedder.embed([_subject(each) for each in (quote, *likely)])
    likeness, best = max((float(own @ other), sentence) for other, sentence in zip(others, likely, strict=True))
    return best if likeness >= _SAME_SENSE else None


def has_later(catalog: Catalog, source: Profile, known: Collection[str]) -> bool:
    """Whether its publisher has issued anything since, besides these versions."""
    if not (source.publisher and source.published):
        return False
    later = (profiles.c.publisher == source.publisher, profiles.c.published > source.published)
    query = select(profiles.c.version).where(*later, profiles.c.version.not_in(known))
    with catalog.read() as connection:
        return connection.scalar(query.limit(1)) is not None


def _subject(sentence: str) -> str:
    """Without its figures and its words of change, in which notices on any two matters are alike."""
    sentence = CUES["tells_of_change"].sub("", sentence)
    for figure in reversed(find_quantities(sentence)):
        sentence = sentence[: figure.start] + sentence[figure.end :]
    return sentence


def _matter(quote: str) -> list[str]:
    return [word for word in content_words(quote) if not any(map(str.isdigit, word))]


def _publisher_s_newest(catalog: Catalog, source: Profile) -> Iterator[Profile]:
    if not source.publisher:
        return
    own = select(profiles.c.profile).join(versions).where(SETS_RULES, profiles.c.publisher == source.publisher)
    with catalog.read() as connection:
        newest = connection.scalars(own.order_by(versions.c.fetched_at.desc()).limit(NOTICES_READ)).all()
    yield from map(read_profile, newest)


def says_otherwise(catalog: Catalog, notice: Profile, quote: str, answer: str | None) -> bool:
    matter, answer = _matter(quote), answer or quote
    text = version_text(catalog, notice.version)[:_CHARACTERS_READ]
    sentences = [text[start:end] for start, end in split_sentences(text)]
    alike = [
        s for s in sentences if matter and Vocabulary(f"{notice.title or ''} {s}").coverage(matter) >= _SAME_MATTER
    ]
    if alike:
        return not any(answer in sentence for sentence in alike)
    return len(text) <= NOTICE and bool(rewording(catalog.settings, quote, answer, sentences))
