"""Reads whether a document is a draft, or has been rejected, withdrawn, repealed or superseded."""

from datetime import date

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.headers import HEAD, Field
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.provenance.statements import is_asserted
from sourcebook.records.metadata import UNADOPTED, Status
from sourcebook.records.profiles import Profile
from sourcebook.text.sentences import split_sentences

# What became of a draft outranks that it was one.
_MARKED: tuple[Status, ...] = ("rejected", "withdrawn", "repealed", "superseded", "draft")
STAMP_LINES, LONGEST_STAMP = 4, 60  # A stamp such as DRAFT is a short line at the very top.


def read_status(text: str, title: str | None, fields: list[Field]) -> tuple[Status, str] | None:
    """With the words that give it."""
    for field in fields:
        if CUES["field_status"].fullmatch(field.name) and (status := status_of(field.value)):
            return status, f"{field.name}: {field.value}"
        if CUES["field_draft"].fullmatch(field.name) and CUES["affirmed"].fullmatch(field.value):
            return "draft", f"{field.name}: {field.value}"
    ends = text if len(text) <= 2 * HEAD else f"{text[:HEAD]}\n\n{text[-HEAD:]}"
    top = [line.strip(" #*") for line in text[:HEAD].split("\n") if line.strip()][:STAMP_LINES]
    stamps = [line for line in top if len(line) <= LONGEST_STAMP and not line.endswith((".", "。"))]
    labels = [label for label in (title or "", *stamps) if not CUES["titled_outcome"].search(label)]
    labels = [label for label in labels if not CUES["disclaimed"].search(label)]
    for status in _MARKED:
        marked = (label for label in labels if CUES[f"titled_{status}"].search(label))
        if words := next(marked, None) or _says(ends, f"said_{status}"):
            fates = ((fate, said) for fate in _MARKED[:2] if (said := _says(ends, f"proposal_{fate}")))
            return next(fates, (status, words)) if status == "draft" else (status, words)
    return None


def status_of(value: str) -> Status | None:
    statuses: tuple[Status, ...] = (*_MARKED, "adopted")  # "Final draft" is a draft.
    return next((status for status in statuses if CUES[f"is_{status}"].match(value.strip())), None)


def was_adopted(profile: Profile) -> bool:
    """Standards bodies mark an edition withdrawn once it is replaced. What it replaced does not come back."""
    if profile.status != "withdrawn":
        return profile.status not in UNADOPTED
    return has_ended(profile) or any(m.family for name in profile.identifiers for m in find_identifiers(name))


def has_ended(profile: Profile) -> bool:
    """An expiry date that is still to come is only the end that was planned."""
    return (profile.expires or date.max) <= date.today()


def _says(text: str, cue: str) -> str | None:
    if not CUES[cue].search(text):
        return None
    for start, end in split_sentences(text):
        sentence = text[start:end]
        said = CUES[cue].search(sentence)
        if said and is_asserted(sentence, said.start()) and not CUES["part_before"].search(sentence[: said.start()]):
            return sentence
    return None
