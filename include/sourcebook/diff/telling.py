"""Puts changes into plain lines, for the terminal and for notices."""

from collections import Counter

from sourcebook.records.diffs import Clause, ClauseChange, Compared, Diff

_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
_CONTEXT = 80  # Characters that are shown on either side of a change.
_KINDS = ("changed", "added", "removed", "renumbered")


def name_of(side: Compared) -> str:
    file = side.document if "://" in side.document else side.document.rpartition("/")[2]
    return f"{side.title} ({file})" if side.title else file


def counts(diff: Diff) -> str:
    kinds: Counter[str] = Counter(change.kind for change in diff.changes)
    return ", ".join([*(f"{kinds[kind]} {kind}" for kind in _KINDS), f"{diff.unchanged} unchanged"])


def summary(change: ClauseChange) -> str:
    """Such as "Changed (figure): Article 4 → Article 5"."""
    places = " → ".join(dict.fromkeys(filter(None, map(place_of, (change.old, change.new)))))
    is_same_place = change.old and change.new and change.old.number == change.new.number
    kind = "moved" if change.kind == "renumbered" and change.moved and is_same_place else change.kind
    notes = ", ".join([*change.concerns, *["moved"] * (change.moved and kind != "moved")])
    return kind.capitalize() + (f" ({notes})" if notes else "") + (f": {places}" if places else "")


def place_of(clause: Clause | None) -> str:
    return clause.section.rpartition(" > ")[2] if clause else ""


def marked_text(change: ClauseChange, longest: int | None = None) -> str:
    """With [-removed-] and {+added+} words, and long stretches of the same words left out."""
    parts = []
    for place, words in enumerate(change.words):
        text = words.text
        head, tail = _CONTEXT * (place > 0), _CONTEXT * (place < len(change.words) - 1)
        if words.kind == "same" and len(text) > head + tail + _CONTEXT:
            text = f"{text[:head]} … {text[len(text) - tail :]}"
        elif longest and len(text) > longest:
            text = f"{text[:longest]}…"
        parts.append(_MARKS[words.kind].format(text))
        if longest and sum(map(len, parts)) > longest and place < len(change.words) - 1 and words.kind == "added":
            return "".join(parts).strip() + " …"
    return "".join(parts).strip()
