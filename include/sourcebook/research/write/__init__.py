"""The stage that writes the verdicts as a draft: answers, claims, and the sentences of a conclusion."""

from typing import Protocol

from sourcebook.records.reasons import because
from sourcebook.records.reports import STUDIES, Request
from sourcebook.records.runs import Progress
from sourcebook.records.verdicts import Draft
from sourcebook.research.model import Model
from sourcebook.research.sources import Sources
from sourcebook.research.write.builtin import BuiltinWriter
from sourcebook.research.write.checks import write_checks
from sourcebook.research.write.matrix import write_matrix
from sourcebook.research.write.model import ModelWriter
from sourcebook.research.write.study import write_study


class Writer(Protocol):
    def write(self, request: Request, progress: Progress) -> Draft: ...


def write_draft(sources: Sources, request: Request, progress: Progress, model: Model) -> Draft:
    if request.kind in STUDIES:
        return write_study(sources, request, progress, model)
    if request.kind == "matrix":
        return write_matrix(sources, request, progress)
    if request.kind == "factcheck":
        return write_checks(sources, progress)
    writer: Writer = ModelWriter(model, sources) if model.plays("writer") else BuiltinWriter(sources)
    draft = writer.write(request, progress)
    if draft.status == "unconfirmed" and not sources.catalog.settings.llm.is_set:
        return draft.but(gaps=(*draft.gaps, because("gap_better_reader")))
    return draft
