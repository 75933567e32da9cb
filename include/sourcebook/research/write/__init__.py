"""The stage that writes the verdicts as a draft: answers, claims, and the sentences of a conclusion."""

from typing import Protocol

from sourcebook.records.reports import Request
from sourcebook.records.runs import Progress
from sourcebook.records.verdicts import Draft
from sourcebook.research.model import Model
from sourcebook.research.sources import Sources
from sourcebook.research.write.builtin import BuiltinWriter
from sourcebook.research.write.model import ModelWriter


class Writer(Protocol):
    def write(self, request: Request, progress: Progress) -> Draft: ...


def write_draft(sources: Sources, request: Request, progress: Progress, model: Model) -> Draft:
    writer: Writer = ModelWriter(model, sources) if model.plays("writer") else BuiltinWriter(sources)
    return writer.write(request, progress)
