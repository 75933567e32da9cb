"""Makes trap questions from the library's own sentences. The same library gives the same traps."""

import random
import re
from collections.abc import Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_profiles, load_profiles, version_text
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.catalog.tables.provenance import handles, references
from sourcebook.learning.evaluation import Case
from sourcebook.learning.questions import question_for
from sourcebook.learning.wording import words
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.provenance.naming import lookup
from sourcebook.provenance.validity import validities
from sourcebook.records.learning import TrapKind
from sourcebook.records.profiles import Profile
from sourcebook.records.readings import Quantity
from sourcebook.text.language import language_of
from sourcebook.text.names import Name, find_names
from sourcebook.text.quantities import find_quantities, same_quantity
from sourcebook.text.sentences import one_line, split_sentences
from sourcebook.text.tokens import HAN, content_words, fold

_OF_EACH_KIND = 10
_VERSIONS_TRIED, _CHARACTERS_READ = 200, 20_000
_LONGEST, _FEWEST_WORDS = 200, 3  # Of a sentence that makes a fair question.
_SAME_SENTENCE = 0.85
_NUMBERING = re.compile(r"^(?:[#>*\-\s]+|\d+(?:\.\d+)*[.)、]\s*|第\w{1,6}条\s*)+")
_QUOTED = re.compile(r"[:：]\s*[\"“]")


class Trap(NamedTuple):
    kind: TrapKind
    version: str
    case: Case


class _Fact(NamedTuple):
    """A sentence with one figure."""

    before: str
    figure: Quantity
    after: str

    @property
    def language(self) -> str:
        return language_of(self.before + self.after)

    @property
    def wording(self) -> str:
        return f"{self.before}#{self.after}"

    @property
    def question(self) -> str:
        """Empty where no question would read well."""
        counted = re.fullmatch(rf"\d+\s*({HAN.pattern})", self.figure.text)  # Chinese keeps its measure word: 多少册.
        unit = counted[1] if counted and self.figure.kind in ("number", "measure") else ""
        return question_for(self.language, self.before, self.figure.kind, unit + self.after)


def make_traps(catalog: Catalog) -> list[Trap]:
    current = select(profiles.c.version).where(profiles.c.current).order_by(profiles.c.version).limit(_VERSIONS_TRIED)
    named = profiles.c.version.in_(select(handles.c.version).where(handles.c.handle.in_(select(references.c.handle))))
    with catalog.read() as connection:
        some = connection.scalars(current).all()
        revised = connection.scalars(current.join(versions).where((versions.c.number > 1) | named)).all()
    known = load_profiles(catalog, (*some, *revised))
    sample, changed = ([known[version] for version in chosen if version in known] for chosen in (some, revised))
    made = (_missing_editions(catalog, sample), _superseded_values(catalog, changed), _absent_entities(catalog, sample))
    return [trap for traps in made for trap in islice(traps, _OF_EACH_KIND)]


def _missing_editions(catalog: Catalog, sample: Sequence[Profile]) -> Iterator[Trap]:
    """A document's number, or the year in its title, moved on to one that no document has."""
    for profile in sample:
        name = next(iter(profile.identifiers), profile.title or "")
        numbers = list(re.finditer(r"\d+" if profile.identifiers else r"(?<!\d)(?:19|20)\d\d(?!\d)", name))
        if not numbers or len(name) > _LONGEST:
            continue
        last = numbers[-1]
        others = (f"{name[: last.start()]}{int(last[0]) + step}{name[last.end() :]}" for step in (1, 2, 3, 7, 9000))
        if missing := next((other for other in others if _is_absent(catalog, other)), None):
            fact = _first_fact(catalog, profile.version)
            said = words(fact.language if fact else language_of(name))
            asked = fact and _uncapitalised(fact.question)
            question = said["edition" if fact else "edition_date"].format(name=missing, question=asked)
            yield Trap("missing_edition", profile.version, Case(question=question, answers=()))


def _superseded_values(catalog: Catalog, changed: Sequence[Profile]) -> Iterator[Trap]:
    """A sentence whose figure a later version, an amendment or a replacement has changed."""
    today = date.today()
    for profile in changed:
        standing = validities(catalog, [profile], today)[profile.version]
        if standing.doubts:
            continue  # Nobody knows the right answer.
        pairs = [(profile.version, c.version) for c in (*standing.replaced_by, *standing.amended_by)[:1] if c.version]
        if not pairs and standing.validity in ("in_force", "unknown"):
            pairs = [(earlier.version, profile.version) for earlier in document_profiles(catalog, profile.key)[-2:-1]]
        for old, new in pairs:
            newer = load_profiles(catalog, [new]).values()
            if any(held.replaced_by for held in validities(catalog, newer, today).values()):
                continue  # Its figure is superseded too.
            if fact := _changed_fact(list(_facts(catalog, old)), list(_facts(catalog, new))):
                yield Trap("superseded_value", new, Case(question=fact.question, answers=(fact.figure.text,)))


def _changed_fact(old: Sequence[_Fact], new: Sequence[_Fact]) -> _Fact | None:
    """As the newer text has it. A wording that serves several figures, as in a list, makes no fair question."""
    for fact in (fact for fact in new if fact.figure.kind != "date" and fact.question):
        was, others = ([other for other in facts if _is_alike(fact, other)] for facts in (old, new))
        if len(was) == len(others) == 1 and same_quantity(was[0].figure, fact.figure) is False:
            return fact
    return None


def _is_alike(a: _Fact, b: _Fact) -> bool:
    matcher = SequenceMatcher(None, a.wording, b.wording)
    return a.figure.kind == b.figure.kind and matcher.quick_ratio() >= _SAME_SENTENCE <= matcher.ratio()


def _absent_entities(catalog: Catalog, sample: Sequence[Profile]) -> Iterator[Trap]:
    """A fact of the library, asked of an invented name."""
    for profile in sample:
        if not (fact := _first_fact(catalog, profile.version)):
            continue
        said, question, choose = words(fact.language), fact.question, random.Random(profile.version).choice
        first, second, ending = (choose(options) for options in said["invented"])
        if not _is_absent(catalog, first + second):
            continue
        if name := next(filter(_is_surely_a_name, find_names(question)), None):
            question = question.replace(name.text.split()[0], first + second)
        else:
            question = said["absent"].format(name=first + second + ending, question=_uncapitalised(question))
        yield Trap("absent_entity", profile.version, Case(question=question, answers=()))


def _is_surely_a_name(name: Name) -> bool:
    """Any English word may open a sentence. Chinese opens with its subject, and its other names are uncertain."""
    return not name.start if HAN.match(name.text) else bool(name.start) or " " in name.text


def _uncapitalised(question: str) -> str:
    return question[0].lower() + question[1:] if language_of(question) == "en" else question


def _first_fact(catalog: Catalog, version: str) -> _Fact | None:
    return next((fact for fact in _facts(catalog, version) if fact.question), None)


def _facts(catalog: Catalog, version: str) -> Iterator[_Fact]:
    text = version_text(catalog, version)[:_CHARACTERS_READ]
    for span in split_sentences(text):
        whole = one_line(text[slice(*span)]).rstrip('"”')
        sentence = fold(_NUMBERING.sub("", _QUOTED.split(whole)[-1]).rstrip(".。"))
        if not whole.endswith((".", "。")) or len(sentence) > _LONGEST or "|" in sentence or find_identifiers(sentence):
            continue
        figures = find_quantities(sentence)
        if len(figures) == 1 and len(content_words(sentence)) > _FEWEST_WORDS:
            yield _Fact(sentence[: figures[0].start], figures[0], sentence[figures[0].end :])


def _is_absent(catalog: Catalog, name: str) -> bool:
    named = select(handles.c.version).where(handles.c.handle == lookup(name))
    written = select(versions.c.id).where(versions.c.text.icontains(name, autoescape=True))
    with catalog.read() as connection:
        return not any(connection.execute(query.limit(1)).first() for query in (named, written))
