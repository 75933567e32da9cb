"""What a file's name says of it. The text's own word comes first."""

import re
from datetime import date
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.facts.found import Fact
from sourcebook.provenance.identifiers import find_identifiers, handle
from sourcebook.text.dates import read_date

_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")
_ARXIV = re.compile(r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}v\d+")
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z\d]{0,7}$")


def stem_of(name: str) -> str:
    """Of a path or an address. A record's id is no file name."""
    path = unquote(urlsplit(name).path) if "://" in name else name
    return _EXTENSION.sub("", PurePosixPath(path).name) if path.startswith("/") else ""


def date_in_name(stem: str) -> Fact[date] | None:
    found = [*_DAY.finditer(stem)]
    if len(found) != 1 or CUES["day_of_saving"].search(stem):
        return None
    day = read_date("-".join(found[0].group(1, 3, 4)))
    return Fact(day, stem, "file name") if day else None


def date_of_edition(stem: str, title: str) -> Fact[date] | None:
    """The date in a name that is only the title and a date, as collections of laws name each edition."""
    rest = handle(CUES["country"].sub("", _DAY.sub("", stem)))
    return date_in_name(stem) if rest and rest == handle(CUES["country"].sub("", title)) else None


def identifier_in_name(stem: str) -> Fact[str] | None:
    """Only where the name is nothing else: `rfc8259-notes` is not that RFC."""
    written = f"arXiv:{stem}" if _ARXIV.fullmatch(stem) else stem.replace("_", " ")
    whole = [m for m in find_identifiers(written) if (m.start, m.end) == (0, len(written)) and not m.local]
    return Fact(whole[0].name, stem, "file name") if whole else None
