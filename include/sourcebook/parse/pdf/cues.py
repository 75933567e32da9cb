"""The layout cues in `cues.yaml`, compiled."""

import re

from sourcebook.parse.cues import CUES


def cue(name: str) -> re.Pattern[str]:
    return CUES[name]


def is_figure(text: str) -> bool:
    return bool(cue("figure").fullmatch(text))


def is_amount(text: str) -> bool:
    """A figure that is not a year, as years head columns."""
    return is_figure(text) and not cue("year").fullmatch(text)
