"""A call to the language model, as it is logged and paid for."""

from typing import Literal

from sourcebook.records.base import Record

Failure = Literal["down", "refused", "bad_reply", "cut_short"]


class Usage(Record):
    calls: int = 0
    """Requests that were answered. A reply that is sent back counts again."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars, where the price is known."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        costs = [each.cost for each in (self, other) if each.calls]
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if None in costs or not costs else sum(filter(None, costs)),
        )


class ModelCall(Record):
    model: str
    instructions: str
    prompt: str
    replies: tuple[str, ...] = ()
    sent_back: str | None = None
    """Why the first reply was not accepted."""
    usage: Usage = Usage()
    seconds: float = 0
    failure: Failure | None = None
    """`down`: no answer in time, or still busy after the retries. `refused`: trying again will not help."""
    error: str = ""
    """What the server said, without any secret."""
