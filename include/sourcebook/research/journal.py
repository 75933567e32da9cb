"""What a stage has to tell besides its result: its calls, their cost, and notices for the report."""

from collections import Counter

from pydantic_core import to_jsonable_python

from sourcebook.records.base import now
from sourcebook.records.calls import Usage
from sourcebook.records.reasons import Reason
from sourcebook.records.runs import TraceEntry, TraceKind


class Journal:
    """It is stored with the stage's result, in one transaction."""

    def __init__(self, stage: str) -> None:
        self.stage = stage
        self.entries: list[TraceEntry] = []
        self.notices: list[Reason] = []
        self.failures: Counter[str] = Counter()
        self.usage = Usage()

    def trace(self, kind: TraceKind, name: str, /, *, seconds: float = 0, tokens: int = 0, **detail: object) -> None:
        self.entries.append(
            TraceEntry(
                stage=self.stage,
                kind=kind,
                name=name,
                at=now(),
                seconds=round(seconds, 3),
                tokens=tokens,
                detail=to_jsonable_python(detail),
            )
        )

    def notice(self, *reasons: Reason) -> None:
        self.notices += reasons

    @property
    def tool_calls(self) -> int:
        return sum(entry.kind == "tool" for entry in self.entries)
