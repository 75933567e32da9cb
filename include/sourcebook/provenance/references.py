"""Reads what a document is called, and which documents it says that it replaces or amends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from sourcebook.provenance.clauses import clauses_named
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import captured, dated, read_day, starts_on
from sourcebook.provenance.headers import Field
from sourcebook.provenance.identifiers import Mention, find_identifiers, without_overlaps
from sourcebook.provenance.paragraphs import clause_of, parts_named, with_old_words
from sourcebook.provenance.statements import ITSELF, Statement, is_asserted, statements
from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.text.sentences import split_sentences

Relation = Literal["replaces", "replaced_by", "amends"]
TITLE, DATED = "Title", "Dated"
COVER_LINES = 6  # A number that stands alone on one of the first lines is the document's own.


@dataclass(frozen=True, slots=True)
class Reference:
    relation: Relation
    target: Mention
    start: int = 0
    end: int = 0
    clauses: tuple[str, ...] = ()
    since: date | None = None


def own_identifiers(text: str, title: str | None, fields: list[Field]) -> list[Mention]:
    """From header fields, or else from the title, or else from the cover or the running header."""
    labelled = []
    for field in fields:
        if CUES["field_identifier"].fullmatch(field.name):
            labelled += find_identifiers(field.value)[:1]
        elif field.value[:1].isdigit():  # The field's name is the series, as in `RFC: 7230`.
            line = f"{field.name.capitalize()} {field.value}"
            labelled += [m for m in find_identifiers(line) if (m.start, m.end) == (0, len(line))]
    title = title or ""
    titled = [
        mention
        for mention in find_identifiers(title)
        if not (CUES["about"].search(title[: mention.start]) or CUES["commentary"].search(title[mention.end :]))
        and (mention.kind != "Code" or CUES["coded_document"].search(title))
    ]
    lines = [line.strip(" #*") for line in text[:LONGEST_QUOTE].split("\n") if line.strip()][:COVER_LINES]
    alone = [m for line in lines for m in find_identifiers(line) if m.end - m.start >= len(line.strip("()（）"))]
    opening = [m for m in find_identifiers("".join(lines[:1])) if m.start == 0 and CUES["heads"].match(lines[0], m.end)]
    # "Circular 23/41 sets the fees", as the first words of a text that changes no other.
    if lines and not CUES["changes"].search(text[:LONGEST_QUOTE]):
        opening += (
            m for m in find_identifiers(lines[0]) if m.start == 0 and m.local and CUES["sets"].match(lines[0], m.end)
        )
    running = [m for f in fields if f.name == "margins" for m in find_identifiers(f.value) if m.family]
    return labelled[:1] or titled[:1] or [m for m in (*alone, *opening, *running) if m.kind != "Code"][:1]


def named(value: str, own: list[str]) -> list[Mention]:
    """The documents in a field's value. Bare numbers continue the series of the document's own identifier."""
    if own and re.fullmatch(r"\d+(?:(?:[\s,;、]|and)+\d+)*", value.strip()):
        series = re.sub(r"\d[\d.:/-]*$", "", own[0])
        value = ", ".join(series + number for number in re.findall(r"\d+", value))
    if found := find_identifiers(value):
        return found
    return [] if CUES["nothing"].fullmatch(value.strip()) else [Mention(value.strip('《》“”" '), TITLE, local=True)]


def read_references(
    text: str, title: str | None, fields: list[Field], own: list[str], published: date | None
) -> list[Reference]:
    relations: tuple[Relation, ...] = ("replaces", "replaced_by", "amends")
    headers = [(r, field) for field in fields for r in relations if CUES[f"field_{r}"].fullmatch(field.name)]
    found = [
        Reference("amends" if CUES["part"].search(f.value) else r, target, f.start, f.end, parts_named(f.value))
        for r, f in headers
        for target in named(f.value, own)
    ]
    titled = [Reference(r.relation, r.target) for r in _in_title(title or "", own)]
    if CUES["changes"].search(text):
        context = next((r.target for r in (*found, *titled) if r.relation == "amends"), None)
        in_header = {field.start for _, field in headers if field.end}
        found += (r for r in _in_text(text, own, published, context) if r.start not in in_header)
    stated = {reference.target.name for reference in found}
    return found + [reference for reference in titled if reference.target.name not in stated]


def documents_named(sentence: str, own: list[str], published: date | None) -> list[Mention]:
    found = [replace(m, kind=ITSELF) if m.name in own else m for m in find_identifiers(sentence)]
    numbered = list(found)
    for match in CUES["itself"].finditer(sentence):
        if not CUES["its_own_day"].match(sentence, match.end()):
            found.append(Mention("", ITSELF, *match.span()))
    for match in CUES["dated_title"].finditer(sentence):
        if day := read_day(captured(match), published and published.replace(year=max(published.year - 1, 1), day=1)):
            found.append(Mention(day.isoformat(), DATED, *match.span(), local=True))
    for match in (*CUES["quoted_title"].finditer(sentence), *CUES["capitalised_title"].finditer(sentence)):
        if not any(m.start < match.end() and match.start() < m.end for m in numbered):
            found.append(Mention(" ".join(captured(match).split()), TITLE, *match.span(), local=True))
    # "Rule 5 of the Parking Rules" is a clause, not a document.
    parts = [part.span() for part in CUES["part_of"].finditer(sentence)]
    return without_overlaps(m for m in found if not any(start <= m.start and m.end <= end for start, end in parts))


def _in_title(title: str, own: list[str]) -> Iterator[Reference]:
    mentions = documents_named(title, own, None)
    verbs: dict[str, Relation] = {"titled_repeal": "replaces", "amends": "amends", "amended": "amends"}
    for cue, relation in verbs.items():
        for statement in statements(title, CUES[cue], mentions):
            targets = statement.before if cue == "amended" else statement.after
            partly = CUES["part"].search(title)
            yield from (Reference("amends" if partly else relation, t) for t in targets if t.kind != ITSELF)


def _in_text(text: str, own: list[str], published: date | None, context: Mention | None) -> list[Reference]:
    """`context` is the document under amendment, for sentences that name only a clause of it."""
    read: list[Reference] = []
    previous, last = "", None
    for start, end in split_sentences(text):
        sentence, before = text[start:end], previous
        previous = sentence
        if not CUES["changes"].search(sentence) or len(sentence) > 2 * LONGEST_QUOTE:
            continue
        spared = clauses_named(" ; ".join(match[0] for match in CUES["spares"].finditer(sentence)))
        sentence = CUES["spares"].sub(lambda match: " " * len(match[0]), sentence)
        mentions = documents_named(sentence, own, published)
        found = list(_in_sentence(sentence, mentions))
        last = last if all(context and target.name == context.name for _, target in found) else None
        clauses = _clauses_changed(sentence, mentions, last)
        are_parts = clauses and all(clause_of(name) == last != name for name in clauses)
        if are_parts and read and read[-1].clauses == (last,) and CUES["as_follows"].search(before):
            read.pop()  # It only announced the changes to the clause's parts.
        last = clause_of(clauses[-1]) if clauses else last
        if clauses and not found and not any(mention.kind == ITSELF for mention in mentions):
            others = [m for m in documents_named(before, own, published) if m.kind != ITSELF]
            target = context or next(iter(others), None)
            found = [("amends", target)] if target else []
        for relation, target in found:
            since = starts_on(sentence, published) or dated("on_day", sentence[target.end :], published)
            if relation == "amends":
                context = target
                read.append(Reference(relation, target, start, _end_of_new_wording(text, start, end), clauses, since))
            else:
                read.append(Reference(relation, target, start, min(end, start + LONGEST_QUOTE), spared, since))
    return read


def _in_sentence(sentence: str, mentions: list[Mention]) -> Iterator[tuple[Relation, Mention]]:
    def others(names: list[Mention]) -> list[Mention]:
        return [mention for mention in names if mention.kind != ITSELF]

    def is_itself(names: list[Mention]) -> bool:
        return any(mention.kind == ITSELF for mention in names)

    found: dict[Mention, Relation] = {}
    for said in statements(sentence, CUES["replaces"], mentions):
        if is_itself(said.before):
            found |= dict.fromkeys(others(said.after), _extent(sentence, said))
    for said in statements(sentence, CUES["replaced_by"], mentions):
        if is_itself(said.after) or (not said.after and clauses_named(sentence[: said.verb.start()])):
            found |= dict.fromkeys(others(said.before), _extent(sentence, said))
        elif is_itself(said.before) and not CUES["part"].search(sentence[: said.verb.start()]):
            found |= dict.fromkeys(others(said.after), "replaced_by")
    for said in statements(sentence, CUES["repealed"], mentions):
        found |= dict.fromkeys(others(said.before), _extent(sentence, said))
    for said in statements(sentence, CUES["amends"], mentions):
        if is_itself(said.before):
            found |= dict.fromkeys(others(said.after), "amends")
    for said in statements(sentence, CUES["amended"], mentions):
        found |= dict.fromkeys(others(said.before), "amends")
    if not found and _clauses_changed(sentence, mentions):
        # The clause is followed by words of its own: "In section 4 of Rule D-14, “12” is replaced by “15”."
        owners = [m for m in others(mentions) if CUES["part"].search(sentence[max(m.start - 20, 0) : m.end + 20])]
        found = dict.fromkeys(owners[:1], "amends")
    return ((relation, target) for target, relation in found.items())


def is_partial(sentence: str, said: Statement) -> bool:
    """Whether a statement is about some clauses of a document, and not the whole of it."""
    names = [mention for mention in (*said.before, *said.after) if mention.kind != ITSELF]
    start = min([said.verb.start(), *(mention.start for mention in names)])
    end = max([said.verb.end(), *(mention.end for mention in names)])
    blanked = _blank(sentence, [*said.before, *said.after])
    return bool(
        CUES["part"].search(blanked[start:end])
        or CUES["part_before"].search(blanked[:start])
        or CUES["part_after"].match(blanked, end)
    )


def _extent(sentence: str, said: Statement) -> Relation:
    return "amends" if is_partial(sentence, said) else "replaces"


def _clauses_changed(sentence: str, mentions: list[Mention], last: str | None = None) -> tuple[str, ...]:
    """The clauses or their parts, leaving out those that are said to stay and those that new wording cites."""
    blanked = CUES["new_number"].sub(lambda number: " " * len(number[0]), _blank(sentence, mentions))
    if CUES["only_renumbers"].fullmatch(blanked):
        return ()
    verb = CUES["rewrites"].search(blanked) or CUES["replaces"].search(blanked)
    if not verb or not is_asserted(sentence, verb.start()):
        return ()
    opening = blanked[: verb.end()] + CUES["new_wording"].split(blanked[verb.end() :])[0]
    pieces = CUES["break"].split(CUES["quotation"].sub(" ", opening) if "“" in opening else opening)
    if CUES["quotation"].match(rest := blanked[len(opening) :].lstrip(":： ")):
        further = CUES["break"].split(CUES["quotation"].sub(" ", rest))[1:]
        pieces += (piece for piece in further if CUES["rewrites"].search(piece))
    named = parts_named(" ; ".join(piece for piece in pieces if not CUES["unchanged"].search(piece)), last)
    return with_old_words(named, blanked)


def _blank(sentence: str, mentions: list[Mention]) -> str:
    for mention in mentions:
        sentence = sentence[: mention.start] + " " * (mention.end - mention.start) + sentence[mention.end :]
    return sentence


def _end_of_new_wording(text: str, start: int, end: int) -> int:
    """An amendment's quote runs on to the end of the words that it brings in."""
    rest = text[end : start + LONGEST_QUOTE]
    if text.count("“", start, end) > text.count("”", start, end) or text.count('"', start, end) % 2:
        closing = re.search(r'[”"]', rest)
        end += closing.end() if closing else 0
    elif text[end - 1] in ":：":
        end += next((stop for _, stop in split_sentences(rest)), 0)
    return min(end, start + LONGEST_QUOTE)
