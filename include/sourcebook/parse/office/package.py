"""The ZIP package of an Office file."""

import io
import zipfile
from collections.abc import Iterable

from sourcebook.parse.cues import CUES
from sourcebook.parse.office.ooxml import Element, name_of, xml_of
from sourcebook.records.errors import RefusedError
from sourcebook.settings.parsing import MB, ParsingSettings

PICTURES = "Pictures and embedded objects were not read; export to PDF to have their text recognised"
LOCKED = "it needs a password to open; save a copy without one"
_CORE = "docProps/core.xml"


def checked(data: bytes, limits: ParsingSettings) -> io.BytesIO:
    try:
        size = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except zipfile.BadZipFile as error:
        raise RefusedError("it is truncated or is not what its name says; copy or download it again") from error
    if size > limits.max_unpacked_mb * MB:
        raise RefusedError(f"it unpacks to more than {limits.max_unpacked_mb} MB; raise parsing.max_unpacked_mb")
    return io.BytesIO(data)


def properties(package: zipfile.ZipFile) -> dict[str, str]:
    """Title, creator and so on. Its dates are not used: they are the file's or its template's, not of publication."""
    core = xml_of(package.read(_CORE)) if _CORE in package.namelist() else ()
    return stated(core)


def stated(elements: Iterable[Element]) -> dict[str, str]:
    """Without the names that programs and libraries fill in for themselves."""
    said = ((name_of(element), (element.text or "").strip()) for element in elements)
    return {name: text for name, text in said if text and not CUES["placeholder"].search(text)}
