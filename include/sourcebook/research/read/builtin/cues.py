"""The wording of questions and answers, from `wording.yaml`."""

import re
from functools import cache
from pathlib import Path

from sourcebook.text.cues import Cues, whole

CUES = Cues(Path(__file__).with_name("wording.yaml"))


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches whole words only."""
    return _compiled(CUES.source(name))


def kinds_in(text: str, table: str) -> list[str]:
    """The keys of a table of cues whose wording the text has, in the table's order."""
    return [kind for kind in CUES.table(table) if kind_cue(table, kind).search(text)]


@cache
def kind_cue(table: str, kind: str) -> re.Pattern[str]:
    return _compiled("|".join(CUES.table(table)[kind]).replace("%end%", CUES.source("end")))


def _compiled(source: str) -> re.Pattern[str]:
    return re.compile(whole(source), re.IGNORECASE | re.ASCII)
