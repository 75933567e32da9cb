"""An answer that has been found, and not yet set beside the others."""

from dataclasses import dataclass, field

from sourcebook.research.read.builtin.confidence import chance
from sourcebook.research.read.builtin.sources import Sentence
from sourcebook.text.sentences import Span, around, split_clauses

_CLEAR = 0.6


@dataclass(eq=False)
class Candidate:
    sentence: Sentence
    """The one that decides."""
    span: Span
    """Where the answer stands in the document."""
    method: str
    """How it was found, which decides what its signals are worth."""
    written: str = ""
    """The answer, where it is not just the text of `span`: a yes or no, a list, a cell with its unit, a sum."""
    also: tuple[Span, ...] = ()
    """What else must be quoted: items, headers, other operands."""
    label: str = ""
    working: str = ""
    frame: str = ""
    """For a cell or a field: the names of its row and column, which do the work of a clause."""
    signals: dict[str, float] = field(default_factory=dict)
    is_usable: bool = True
    """Otherwise its sentence can only be a lead."""

    @property
    def confidence(self) -> float:
        return chance(self.method, self.signals)

    @property
    def confidence_alone(self) -> float:
        """If its document were the only one."""
        return chance(
            self.method, {name: value for name, value in self.signals.items() if not name.endswith("_others")}
        )

    @property
    def is_clear(self) -> bool:
        """Whether it would be a safe answer if its document were the only one."""
        return self.confidence_alone >= _CLEAR and not self.signals.get("whole")

    @property
    def is_current(self) -> bool:
        return self.sentence.source.passage.validity in ("in_force", "unknown")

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
