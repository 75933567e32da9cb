"""The engine's messages in the reader's language. It words them in English, for the command line and the logs too."""

import re
from functools import cache
from pathlib import Path

import yaml

_SLOT = r"((?:(?!\. ).)+?)"  # Within one sentence.
_LONGEST = 1000


def translated(language: str, message: str) -> str:
    """A sentence that no template fits stays in English."""
    if language == "en" or len(message) > _LONGEST:
        return message
    if (whole := _by_template(language, message)) is not None:
        return whole
    for between, joint in ((r"\n", "\n"), (r"(?<=\.) ", " ")):
        if (parts := re.split(between, message))[1:]:
            return joint.join(translated(language, part) for part in parts)
    listed = [_by_template(language, part) for part in message.removesuffix(".").split(", ")]
    return "，".join(filter(None, listed)) if all(listed) else message


@cache
def templates(language: str) -> dict[str, str]:
    return yaml.safe_load(Path(__file__).with_name(f"messages.{language}.yaml").read_bytes())


def _by_template(language: str, message: str) -> str | None:
    for pattern, said in _patterns(language):
        if found := pattern.fullmatch(message):
            return said.format(*(translated(language, slot) for slot in found.groups()))
    return None


@cache
def _patterns(language: str) -> list[tuple[re.Pattern[str], str]]:
    fullest_first = sorted(templates(language).items(), key=lambda pair: -len(pair[0]))
    return [(re.compile(_SLOT.join(map(re.escape, english.split("{}")))), said) for english, said in fullest_first]
