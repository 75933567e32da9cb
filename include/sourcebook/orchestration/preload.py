"""Does once, before the scheduler is forked, what each of its tasks would otherwise do again in a new process.

Nothing here may start a thread or open the home: a fork inherits neither safely. So ONNX Runtime stays out.
"""

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from pydantic import BaseModel

from sourcebook import research
from sourcebook.index import terms
from sourcebook.provenance import cues as provenance
from sourcebook.provenance.asked import read_asked
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.records.base import Record
from sourcebook.research import wording
from sourcebook.research.checks import cues as checks
from sourcebook.research.read.builtin import cues as reading
from sourcebook.research.read.builtin.question import analyse
from sourcebook.text.cues import WORDING, Cues
from sourcebook.text.names import find_designations, find_names
from sourcebook.text.quantities import find_quantities
from sourcebook.text.sentences import split_sentences

_LIBRARIES = ("cn2an", "rich.console", "rich.text", "sqlalchemy.dialects.sqlite")
_CUES: dict[Cues, Callable[[str], object]] = {
    **{cues: cues.__getitem__ for cues in (WORDING, provenance.CUES, terms.CUES, wording.CUES)},
    checks.CUES: checks.cue,
    reading.CUES: reading.cue,
}
_SAMPLES = {"en": "Which rule cost $5 on 3 May 2024?", "zh": "2024年5月3日的費用是多少？"}


def preload() -> None:
    for name in (
        *_LIBRARIES,
        *(found.name for found in pkgutil.walk_packages(research.__path__, "sourcebook.research.")),
    ):
        importlib.import_module(name)
    for form in set(_kinds_of(Record)):
        form.model_rebuild(raise_errors=False)
    for cues, pattern in _CUES.items():
        for name in cues.names():
            with suppress(re.error):  # Some are only parts of a pattern.
                pattern(name)
    # These build their patterns and dictionaries on first use.
    for language, sample in _SAMPLES.items():
        wording.PHRASES.templates(language)
        analyse(sample, sample)
        read_asked(sample, date.today())
        for find in (find_designations, find_identifiers, find_names, find_quantities, split_sentences):
            list(find(sample))


def _kinds_of(form: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for kind in form.__subclasses__():
        yield kind
        yield from _kinds_of(kind)
