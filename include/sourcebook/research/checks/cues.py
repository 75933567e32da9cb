"""The wording that the checks look for."""

import re
from functools import cache
from pathlib import Path

from sourcebook.text.cues import Cues, whole

CUES = Cues(Path(__file__).with_name("wording.yaml"))


@cache
def cue(name: str) -> re.Pattern[str]:
    return in_whole_words(CUES.source(name))


def in_whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(whole(pattern), re.IGNORECASE)
