"""Contents pages and reference lists. Their entries look like headings and numbered clauses, and are neither."""

from typing import Literal

from sourcebook.parse.cues import CUES
from sourcebook.parse.outline import clause_of, is_title

Kind = Literal["contents", "references"]


def opened_by(heading: str) -> Kind | None:
    if CUES["contents_heading"].fullmatch(heading):
        return "contents"
    return "references" if CUES["references_heading"].fullmatch(heading) else None


class Apparatus:
    """One such list, as far as it has been read."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self._listed: set[str] = set()
        self._is_paged = False

    def takes(self, text: str) -> bool:
        """Whether this block is its next entry."""
        clause = clause_of(text)
        if self.kind == "references":
            return not clause or (clause.number.isdigit() and not clause.is_title)
        if CUES["contents_entry"].search(text) or CUES["page_number"].fullmatch(text):
            self._is_paged = True
            return True
        # Without page numbers, the list ends where the body starts over with its first heading.
        bare = "".join(text.split())
        is_entry = bool(clause) and is_title(text) and not self._is_paged and bare not in self._listed
        self._listed.add(bare)
        return is_entry
