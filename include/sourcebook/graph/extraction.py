"""Reads one version: its edges, and the unknown words that it uses beside known ones."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from sourcebook.graph.cues import CUES
from sourcebook.graph.dictionary import Dictionary
from sourcebook.graph.names import Recogniser, companies, company, products, with_gaps_filled
from sourcebook.graph.nodes import DECLARED, EdgeRow, Node, document_node, edge_row, node_of
from sourcebook.graph.relations import Triple, triples
from sourcebook.graph.terms import candidates
from sourcebook.provenance.dating import NOTICE, REPORTING_TIERS
from sourcebook.provenance.headers import header_fields, plainly_spaced
from sourcebook.provenance.identifiers import Mention, find_identifiers, without_overlaps
from sourcebook.provenance.statements import ITSELF
from sourcebook.records.graph import COMPANY, DOCUMENT, PATENT, STANDARD, TERM, Relation
from sourcebook.records.profiles import Profile
from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.text.sentences import split_sentences

Span = tuple[int, int]


class Extraction:
    def __init__(self, profile: Profile, text: str, dictionary: Dictionary, recogniser: Recogniser) -> None:
        self.node = document_node(profile, dictionary)
        self.edges: dict[str, EdgeRow] = {}
        self.sightings: Counter[tuple[str, str]] = Counter()
        """Of an unknown term and a known neighbour."""
        self._profile, self._dictionary, self._recogniser = profile, dictionary, recogniser
        self._stored, text = text, plainly_spaced(text)
        self._text = text
        recogniser.earn(len(text))
        self._companies: dict[str, Mention] = {}
        self._read_owners()
        identifiers = [mention for mention in find_identifiers(text) if mention.kind != "Code"]
        known = without_overlaps((*dictionary.find(text), *identifiers))
        starts = [mention.start for mention in known]
        for start, end in split_sentences(text):
            within = known[bisect_left(starts, start) : bisect_left(starts, end)]
            self._read((start, end), [replace(m, start=m.start - start, end=m.end - start) for m in within])

    def _read_owners(self) -> None:
        for field in header_fields(self._text, {}):
            if self.node.type == PATENT and CUES["field_owner"].fullmatch(field.name):
                for name in filter(None, CUES["between_owners"].split(field.value)):
                    owner = node_of(company(name, self._dictionary), self._profile)
                    self._add(self.node, "DEVELOPED_BY", owner, with_heading((field.start, field.end)), DECLARED)

    def _read(self, span: Span, known: list[Mention]) -> None:
        sentence = self._text[span[0] : span[1]]
        relates = len(sentence) <= LONGEST_QUOTE and (
            CUES["relating"].search(sentence) or CUES["event"].search(sentence)
        )
        if relates or CUES["legal_form"].search(sentence):
            found = companies(sentence, self._dictionary, by_trade=bool(CUES["making"].search(sentence)))
            known = without_overlaps((*known, *found))
        if relates:
            for triple in triples(sentence, self._with_subjects(sentence, self._with_organisations(sentence, known))):
                self._add_triple(triple, span)
                self._companies |= {m.name: m for m in (triple.subject, triple.object) if m.kind == COMPANY}
        self._companies |= {m.name: m for m in known if m.kind == COMPANY}
        for mention in known:
            self._add_mention(mention, _around(span, mention))
        if known and len(sentence) <= LONGEST_QUOTE:
            neighbours = {node.name for m in known if (node := node_of(m, self._profile)) != self.node}
            in_dictionary = any(self._dictionary.term(name) for name in neighbours)
            unknown = candidates(sentence, known, plain_words=in_dictionary)
            self.sightings.update((term, neighbour) for term in unknown for neighbour in neighbours)

    def _with_organisations(self, sentence: str, known: list[Mention]) -> list[Mention]:
        """The model takes many an acronym for a company, so what it finds counts only where a relation is stated."""
        known = with_gaps_filled(known, list(self._companies_again(sentence)))
        unexplained = [m for m in with_gaps_filled(known, list(_capitalised(sentence))) if m not in known]
        lacks_one = sum(m.kind == COMPANY for m in known) < (2 if CUES["jointly"].search(sentence) else 1)
        if lacks_one and unexplained and CUES["making_in_english"].search(sentence):
            found = self._recogniser.organisations(sentence)
            known = with_gaps_filled(known, [company(m.name, self._dictionary, m.start, m.end) for m in found])
        return known

    def _companies_again(self, sentence: str) -> Iterator[Mention]:
        """Companies that the document has named before, and its publisher where that is one of the actors."""
        publisher = self._profile.publisher
        named = dict(self._companies)
        if publisher and CUES["making"].search(sentence) and self._profile.tier not in REPORTING_TIERS:
            own = company(publisher, self._dictionary)
            named.setdefault(own.name, own)
            yield from (replace(own, start=we.start(), end=we.end()) for we in CUES["we"].finditer(sentence))
        for written, mention in named.items():
            start = sentence.find(written)
            end = start + len(written)
            if start >= 0 and not (written.isascii() and sentence[end : end + 1].islower()):
                yield replace(mention, start=start, end=end)

    def _with_subjects(self, sentence: str, known: list[Mention]) -> list[Mention]:
        """Adds what counts as an entity only when a relation is stated of it."""
        itself = [Mention("", ITSELF, *match.span()) for match in CUES["itself"].finditer(sentence)]
        return with_gaps_filled(with_gaps_filled(known, itself), products(sentence))

    def _add_triple(self, triple: Triple, span: Span) -> None:
        ends = (triple.subject, triple.object)
        # "It complies with" is about the document's own subject only in a data sheet or the like.
        is_sheet = len(self._text) <= NOTICE and self._profile.tier not in REPORTING_TIERS
        if any(end.kind == ITSELF and not end.end for end in ends) and not is_sheet:
            return
        subject, object = (self.node if end.kind == ITSELF else node_of(end, self._profile) for end in ends)
        if triple.relation in ("SUPERSEDES", "AMENDS") and self.node in (subject, object):
            return
        self._add(subject, triple.relation, object, span, triple.confidence, triple.kind)

    def _add_mention(self, mention: Mention, span: Span) -> None:
        node = node_of(mention, self._profile)
        is_cited = node.type in (STANDARD, PATENT, DOCUMENT)
        self._add(self.node, "CITES" if is_cited else "MENTIONS", node, span, DECLARED)
        if mention.family:
            family = node_of(Mention(mention.family, mention.kind), self._profile)
            self._add(node, "EDITION_OF", family, span, DECLARED)

    def _add(
        self, subject: Node, relation: Relation, object: Node, span: Span, confidence: float, kind: str | None = None
    ) -> None:
        if subject.id and object.id and subject.id != object.id:
            row = edge_row(subject, relation, object, self._profile, self._stored, span, confidence, kind)
            self.edges.setdefault(row["id"], row)


def with_heading(span: Span) -> Span:
    """A header line says little alone, so its quote starts at the top, where the document says what it is."""
    return (0, span[1]) if span[1] <= LONGEST_QUOTE else span


def _capitalised(sentence: str) -> Iterator[Mention]:
    return (Mention(match[0], TERM, *match.span()) for match in CUES["capitalised"].finditer(sentence))


def _around(span: Span, mention: Mention) -> Span:
    """The sentence, or as much of a very long one as a quote can hold."""
    start = max(span[0], min(span[0] + mention.start - LONGEST_QUOTE // 2, span[1] - LONGEST_QUOTE))
    return start, min(span[1], start + LONGEST_QUOTE)
