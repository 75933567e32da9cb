"""Loads language from YAML files: the cues that code looks for, and the phrases that it says."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

# ASCII: an English word or a number has a boundary where it touches Chinese text.
_ANY_CASE = re.IGNORECASE | re.ASCII | re.MULTILINE
_LANGUAGES = {"en", "zh", "any"}
_REFERENCE = re.compile(r"%([a-z_]+)%")


class _Loader(yaml.CSafeLoader):
    """To YAML, `no` and `on` are truth values. Here they are words."""


_Loader.add_constructor("tag:yaml.org,2002:bool", lambda _, node: node.value)


def _load(file: Path) -> dict[str, Any]:
    return yaml.load(file.read_bytes(), _Loader) or {}


class Cues:
    """Each cue is `name: {en: ..., zh: ..., any: ...}`, or `name: ...` where languages need no telling apart.

    Callers get the union of all languages. A later file's cue replaces an earlier one's.
    """

    def __init__(self, *files: Path, flags: re.RegexFlag = _ANY_CASE) -> None:
        self.files, self._flags = files, flags
        self._compiled: dict[str, re.Pattern[str]] = {}
        self._words: dict[str, frozenset[str]] = {}
        self._tables: dict[str, dict[Any, Any]] = {}

    def __getitem__(self, name: str) -> re.Pattern[str]:
        """Matches any wording of the cue. It adds no word boundaries."""
        if name not in self._compiled:
            self._compiled[name] = re.compile(self.source(name), self._flags)
        return self._compiled[name]

    def names(self) -> list[str]:
        """Those of all cues but the tables."""
        return [name for name in self._cues if not any(isinstance(entry, dict) for entry in self._entries(name))]

    def source(self, name: str) -> str:
        """The cue as a piece of a larger pattern."""
        wordings = self.wordings(name)
        # A lone wording may open with flags of its own, which then hold for it alone.
        return "(?:" + "|".join(re.sub(r"(?s)^\(\?([a-z]+)\)(.*)", r"(?\1:\2)", each) for each in wordings) + ")"

    def wordings(self, name: str) -> list[str]:
        """Its regular expressions, in order. Within one, `%name%` stands for another cue."""
        listed = (each for entry in self._entries(name) for each in (entry if isinstance(entry, list) else [entry]))
        return [_REFERENCE.sub(lambda other: self.source(other[1]), str(each)) for each in listed]

    def words(self, name: str) -> frozenset[str]:
        """From a list, or from one string with spaces between the words."""
        if name not in self._words:
            lists = (entry.split() if isinstance(entry, str) else entry for entry in self._entries(name))
            self._words[name] = frozenset(str(word) for words in lists for word in words)
        return self._words[name]

    def table(self, name: str) -> dict[Any, Any]:
        if name not in self._tables:
            self._tables[name] = {key: value for entry in self._entries(name) for key, value in entry.items()}
        return self._tables[name]

    @cached_property
    def _cues(self) -> dict[str, Any]:
        return {name: cue for file in self.files for name, cue in _load(file).items()}

    def _entries(self, name: str) -> list[Any]:
        cue = self._cues[name]
        return list(cue.values()) if isinstance(cue, dict) and cue.keys() <= _LANGUAGES else [cue]


class Phrases:
    """The templates in a folder's `en.yaml` and `zh.yaml`, which hold `key: template` lines."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._templates: dict[str, dict[str, str]] = {}

    def say(self, language: str, key: str, /, **values: object) -> str:
        return self.templates(language)[key].format(**values)

    def templates(self, language: str) -> dict[str, str]:
        if language not in self._templates:
            self._templates[language] = _load(self._folder / f"{language}.yaml")
        return self._templates[language]


def whole(pattern: str) -> str:
    """Keeps a pattern from starting or ending inside an English word. Chinese has no such edges."""
    edge = "(?!(?<=[A-Za-z])[A-Za-z])"
    return f"{edge}(?:{pattern}){edge}"


WORDING = Cues(*sorted(Path(__file__).with_name("wording").glob("*.yaml")))
"""The cues of this package."""
