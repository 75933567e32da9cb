"""Tells a page that changed from one whose clock ticked."""

from sourcebook.provenance.cues import CUES


def same_text(a: str, b: str) -> bool:
    """Only the page's own clock or counter is passed over: a spare version costs less than lost news.

    Adverts are left out by their markup, when the page is read. What reaches the main text counts, whatever its label.
    """
    return _lasting_words(a) == _lasting_words(b)


def _lasting_words(text: str) -> list[str]:
    lines = "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
    return CUES["clock"].sub(" ", lines).split()
