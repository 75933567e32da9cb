"""Finds a notice that has changed a quote's matter since its report was written, without naming the quoted clause."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_profiles, read_profile, version_text
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.models.embedder import Embedder
from sourcebook.models.entailment import entail
from sourcebook.models.runtime import load
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import NOTICE, REPORTING_TIERS
from sourcebook.provenance.validity import is_later_notice
from sourcebook.records.profiles import Change, Profile
from sourcebook.records.reports import Evidence
from sourcebook.settings import Settings
from sourcebook.text.language import is_negated
from sourcebook.text.quantities import find_quantities, same_quantity
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import content_words
from sourcebook.text.vocabulary import Vocabulary

SETS_RULES = profiles.c.current & profiles.c.tier.not_in(REPORTING_TIERS)

NOTICES_READ, _CHARACTERS_READ = 20, 20_000  # A publisher's newest. A notice is short.
_SAME_MATTER = 0.75  # The share of a quote's words, figures aside, that one sentence and its title must hold.
_OWN_WORDS = 0.6  # A sentence with this share of them is no rewording.
_SAME_SENSE = 0.45  # A cosine that rewordings reach, and that notices on other matters seldom do.
_LIKELY = 0.5
_JUDGED = 3  # Sentences that the entailment model is shown.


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
    """The sentence of a later notice that seems to announce another figure than the answer's, or another rule."""
    matter = _matter(quote)
    changes = [s for s in sentences if matter and CUES["tells_of_change"].search(s)]
    by_figure = [s for s in changes if _agrees(answer, s) is False and Vocabulary(s).coverage(matter) < _OWN_WORDS]
    if any(figure.kind == "money" for figure in find_quantities(answer)):
        by_figure += (s for s in changes if CUES["costs_nothing"].search(s))
    by_sense = [s for s in changes if _agrees(quote, _undated(s)) is None and answer not in s]
    if not (likely := list(dict.fromkeys((*by_figure, *by_sense)))):
        return None
    embedder = Embedder(load(settings, settings.models.embedder, "embedding"))
    own, *others = embedder.embed([_subject(each) for each in (quote, *likely)])
    ranked = sorted(((float(own @ other), s) for other, s in zip(others, likely, strict=True)), reverse=True)
    near = [sentence for likeness, sentence in ranked if likeness >= _SAME_SENSE]
    contrary = (s for s in near[:_JUDGED] if _are_contrary(settings, quote, s))
    return next((s for s in near if s in by_figure), None) or next(contrary, None)


def _are_contrary(settings: Settings, quote: str, notice: str) -> bool:
    """The model often takes a rule on a neighbouring matter for a contradiction, so a negation must bear it out, or
    its judgement of the other direction."""
    pairs = [(notice, quote)] + [(quote, notice)] * (is_negated(quote) == is_negated(notice))
    return all(entail(settings, [pair])[0].contradicts > _LIKELY for pair in pairs)


def _agrees(text: str, sentence: str) -> bool | None:
    """Whether the sentence has one of the text's figures. Null where it has none of their kind."""
    pairs = ((a, b) for a in find_quantities(text) for b in find_quantities(sentence) if a.kind == b.kind)
    return max((same for a, b in pairs if (same := same_quantity(a, b)) is not None), default=None)


def _undated(sentence: str) -> str:
    """Without the day from which it holds."""
    return CUES["takes_effect"].sub("", CUES["starts"].sub("", sentence))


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
    matter, answer = _matter(quote), answer if answer and answer not in ("yes", "no") else quote
    text = version_text(catalog, notice.version)[:_CHARACTERS_READ]
    sentences = [text[start:end] for start, end in split_sentences(text)]
    alike = [
        s for s in sentences if matter and Vocabulary(f"{notice.title or ''} {s}").coverage(matter) >= _SAME_MATTER
    ]
    if alike:
        return not any(answer in sentence for sentence in alike)
    return len(text) <= NOTICE and bool(rewording(catalog.settings, quote, answer, sentences))
