"""Reads the relations that one sentence states between the names in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sourcebook.graph.cues import CUES
from sourcebook.graph.names import times, with_gaps_filled
from sourcebook.graph.nodes import GUESSED, ONE_SIDED, READ
from sourcebook.provenance.dating import captured
from sourcebook.provenance.identifiers import Mention
from sourcebook.provenance.references import is_partial
from sourcebook.provenance.statements import ITSELF, Statement, consists_of, statements
from sourcebook.records.graph import COMPANY, DOCUMENT, PATENT, STANDARD, TERM, TIME, Relation

JOINT = "joint"
_EVENTS = ("production", "launch", "deadline", "effective", "expiry")
_PLANNABLE = ("production", "launch")


@dataclass(frozen=True, slots=True)
class Triple:
    subject: Mention
    relation: Relation
    object: Mention
    confidence: float = READ
    kind: str | None = None


def _is_paper(mention: Mention) -> bool:
    return mention.kind in (STANDARD, PATENT, DOCUMENT)


def _is_company(mention: Mention) -> bool:
    return mention.kind == COMPANY


def _is_thing(mention: Mention) -> bool:
    return mention.kind != COMPANY


def _is_patent(mention: Mention) -> bool:
    return mention.kind == PATENT


@dataclass(frozen=True, slots=True)
class _Verb:
    cue: str
    relation: Relation
    before: Callable[[Mention], bool]
    after: Callable[[Mention], bool]
    turned: bool = False
    """The edge runs from the name after the verb to the name before it."""


# A document's word on what it replaces itself is read by provenance; these are what it says of others.
_VERBS = (
    _Verb("replaces", "SUPERSEDES", _is_paper, _is_paper),
    _Verb("replaced_by", "SUPERSEDES", _is_paper, _is_paper, turned=True),
    _Verb("amends", "AMENDS", _is_paper, _is_paper),
    _Verb("amended_by", "AMENDS", _is_paper, _is_paper, turned=True),
    _Verb("cites", "CITES", _is_paper, _is_paper),
    _Verb("complies_with", "COMPLIES_WITH", bool, _is_paper),
    _Verb("compatible_with", "COMPATIBLE_WITH", _is_thing, _is_thing),
    _Verb("develops", "DEVELOPED_BY", _is_company, _is_thing, turned=True),
    _Verb("developed_by", "DEVELOPED_BY", _is_thing, _is_company),
    _Verb("owns", "DEVELOPED_BY", _is_company, _is_patent, turned=True),
)


def triples(sentence: str, mentions: Sequence[Mention]) -> Iterator[Triple]:
    joint = list(_joint_development(sentence, mentions))
    yield from joint
    for verb in _VERBS:
        if verb.relation == "DEVELOPED_BY" and CUES["jointly"].search(sentence):
            continue
        for said in statements(sentence, CUES[verb.cue], mentions):
            yield from _stated(sentence, mentions, verb, said)
    yield from _constraints(sentence, [*mentions, *(triple.subject for triple in joint[:1])])


def _stated(sentence: str, mentions: Sequence[Mention], verb: _Verb, said: Statement) -> Iterator[Triple]:
    if verb.relation != "SUPERSEDES" and CUES["unrealised"].search(sentence[: said.verb.start()]):
        return
    if verb.cue == "complies_with" and said.after and CUES["in_part"].match(sentence, said.after[-1].end):
        return
    before, after = said.before or _head_noun(sentence, mentions, said), said.after
    if CUES["that_patent"].search(sentence[: said.verb.start()]):
        before = [m for m in mentions if _is_patent(m) and m.end <= said.verb.start()][-1:]
    if verb.cue == "develops" and not after:
        after = _thing(sentence, "thing", said.verb.end())
    if verb.cue == "developed_by" and not before:
        before = _thing(sentence, "thing_first", 0)
    said = Statement(list(filter(verb.before, before)), said.verb, list(filter(verb.after, after)))
    relation = "AMENDS" if verb.relation == "SUPERSEDES" and is_partial(sentence, said) else verb.relation
    for first in said.before:
        for second in said.after:
            yield Triple(second, relation, first) if verb.turned else Triple(first, relation, second)


def _head_noun(sentence: str, mentions: Sequence[Mention], said: Statement) -> list[Mention]:
    """The name in "the HomeCell 20 battery complies", which a common noun parts from its verb."""
    for mention in [m for m in mentions if m.end <= said.verb.start()][-1:]:
        noun = CUES["common_noun"].match(sentence, mention.end, said.verb.start())
        is_subject = not CUES["governs"].search(sentence[: mention.start]) and mention.kind != COMPANY
        if noun and is_subject and consists_of(sentence[noun.end() : said.verb.start()], "auxiliary"):
            return [mention]
    return []


def _thing(sentence: str, cue: str, place: int) -> list[Mention]:
    match = CUES[cue].match(sentence, place)
    if not match or (" " not in (name := captured(match).strip()) and CUES["goes_on"].match(sentence, match.end())):
        return []
    return [Mention(name, TERM, *match.span(match.lastindex or 0))]


def _joint_development(sentence: str, mentions: Sequence[Mention]) -> Iterator[Triple]:
    verb = CUES["jointly"].search(sentence)
    if verb is None or CUES["possibly"].search(sentence[: verb.start()]):
        return
    partners = {
        m.name: m
        for m in filter(_is_company, mentions)
        if not CUES["turn"].search(_between(sentence, m, verb.start()))
        and not CUES["bystander"].search(sentence[: m.start])
    }
    if len(partners) < 2 or sentence.endswith(("?", "？")) or CUES["negation"].search(sentence[: verb.end()]):
        return
    developing = CUES["to_develop"].search(sentence, verb.start()) or verb
    phrases = _thing(sentence, "thing_first", 0) if CUES["passive"].search(sentence) else []
    for phrase in (phrases or _thing(sentence, "thing", developing.end()))[:1]:
        within = [m for m in mentions if _is_thing(m) and m.start < phrase.end and phrase.start < m.end]
        for partner in partners.values():
            yield Triple(next(iter(within), phrase), "DEVELOPED_BY", partner, ONE_SIDED, JOINT)


def _constraints(sentence: str, mentions: Sequence[Mention]) -> Iterator[Triple]:
    """Each event with the nearest time and the nearest thing that it can happen to, a clause away at most."""
    if not CUES["event"].search(sentence) or CUES["negation"].search(sentence) or sentence.endswith(("?", "？")):
        return
    guessed = [mention for mention in mentions if mention.kind == GUESSED]
    known = with_gaps_filled([mention for mention in mentions if mention not in guessed], times(sentence))
    dated = [mention for mention in known if mention.kind == TIME]
    mentions = [mention for mention in with_gaps_filled(known, guessed) if mention.kind != TIME]
    is_planned = CUES["intended"].search(sentence)
    for event in _EVENTS:
        word = CUES[f"event_{event}"].search(sentence)
        if word is None or (event == "launch" and not is_planned):  # A past launch constrains nothing.
            continue
        subjects = [mention for mention in mentions if _can_have(event, mention, word.start())]
        subjects = [mention for mention in subjects if not _only_stands_near(sentence, mentions, mention, event, word)]
        when = _nearest(sentence, dated, word.start())
        subject = _nearest(sentence, [m for m in subjects if _is_thing(m)], word.start())
        if when and (subject := subject or _nearest(sentence, subjects, word.start())):
            kind = f"{event}_target" if event in _PLANNABLE and is_planned else event
            yield Triple(subject, "TEMPORAL_CONSTRAINT", when, kind=kind)


def _can_have(event: str, mention: Mention, word: int) -> bool:
    if mention.kind == GUESSED:  # A model number marks a product; a bare name may be anyone's.
        return event in _PLANNABLE and (
            any(map(str.isdigit, mention.name)) or (event == "production" and mention.end < word)
        )
    return (mention.kind in (ITSELF, STANDARD, DOCUMENT)) != (event in _PLANNABLE) or mention.kind == PATENT


def _only_stands_near(
    sentence: str, mentions: Sequence[Mention], mention: Mention, event: str, word: re.Match[str]
) -> bool:
    """In "this notice amends X and takes effect in May", or "the changes to X take effect in May", X does not."""
    if not _is_paper(mention):
        return False
    is_verb = event in ("effective", "expiry")
    if mention.start >= word.end():
        if CUES["describes_the_next"].fullmatch(sentence, word.end(), mention.start):
            return False
        if is_verb:
            return True
    elif CUES["relative"].match(gap := sentence[mention.end : word.start()]) and consists_of(gap, "auxiliary"):
        return False
    elif CUES["is_changed"].search(gap) or (is_verb and CUES["belongs_to"].search(sentence[: mention.start])):
        return True
    acts = (
        said for verb in _VERBS if verb.after is _is_paper for said in statements(sentence, CUES[verb.cue], mentions)
    )
    return any(mention in said.after for said in acts)


def _nearest(sentence: str, mentions: Sequence[Mention], place: int) -> Mention | None:
    gaps = [(_between(sentence, mention, place), mention) for mention in mentions]
    near = [(pauses, len(gap), m) for gap, m in gaps if (pauses := len(CUES["pause"].findall(gap))) <= 1]
    return min(near, key=lambda each: each[:2])[2] if near else None


def _between(sentence: str, mention: Mention, place: int) -> str:
    return sentence[min(mention.end, place) : max(mention.start, place)]
