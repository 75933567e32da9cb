"""An answer that has been found, and not yet set beside the others."""

from dataclasses import dataclass, field

from sourcebook.research.read.builtin.sources import Sentence
from sourcebook.text.sentences import Span, around, split_clauses


@dataclass(eq=False)
class Candidate:
    sentence: Sentence
    """The one that decides."""
    span: Span
    """Where the answer stands in the document."""
    confidence: float = 0
    written: str = ""
    """The answer, where it is not just the text of `span`: a yes or no, a list, a cell with its unit, a sum."""
    also: tuple[Span, ...] = ()
    """What else must be quoted: items, headers, other operands."""
    label: str = ""
    working: str = ""
    frame: str = ""
    """For a cell or a field: the names of its row and column, which do the work of a clause."""
    signals: dict[str, float] = field(default_factory=dict)

    @property
    def answer(self) -> str:
        return self.written or self.sentence.source.document.words(self.span)

    @property
    def inner(self) -> Span:
        """`span` within the sentence."""
        start, end = (min(max(at - self.sentence.span[0], 0), len(self.sentence.text)) for at in self.span)
        return start, end

    @property
    def clause(self) -> str:
        text = self.sentence.text
        return self.frame or text[slice(*around(split_clauses(text), self.inner))]

    @property
    def lead_up(self) -> str:
        """The sentence as far as the answer's clause. What is mentioned later is not what a figure belongs to."""
        text = self.sentence.text
        return self.frame or text[: around(split_clauses(text), self.inner)[1]]
