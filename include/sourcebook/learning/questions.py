"""Turns a sentence with one figure into the question that the figure answers."""

import re
from typing import Any

from sourcebook.learning.wording import words


def question_for(language: str, before: str, kind: str, after: str) -> str:
    """From the words on each side of the figure. Empty where the sentence is of no form that is known here."""
    said = words(language)
    asked = _inverted(said, before, kind, after) if "clause" in said else f"{before}{said['asking'][kind]}{after}"
    return asked and said["question"].format(text=asked[0].upper() + asked[1:])


def _inverted(said: dict[str, Any], before: str, kind: str, after: str) -> str:
    """English puts the question word first, and an auxiliary verb before the subject."""
    verbs = {form: (helper, plain) for helper, forms in said["verbs"].items() for form, plain in forms.items()}
    clause = re.fullmatch(said["clause"].replace("VERBS", "|".join(verbs)), before)
    if not clause or re.search(said["second_clause"], f"{clause['subject']}{clause['rest']} {after}"):
        return ""
    helper, verb = verbs.get(clause["verb"], (clause["verb"], ""))
    subject, opening = (
        re.sub(said["common_opening"], lambda m: m[0].lower(), clause[n] or "") for n in ("subject", "opening")
    )
    asking, rest = said["asking"][kind], re.sub(said["leading_in"], "", clause["rest"])
    if dimension := re.match(said["dimension"], after):
        asking, after = said["how"] + dimension[0], after[dimension.end() :]
    elif kind == "number":  # What is counted moves to the front with it.
        if not (counted := re.match(said["counted"], after)):
            return ""
        asking, after = asking + counted[0], after[counted.end() :]
    return " ".join(f"{asking} {helper} {subject} {verb} {rest} {after} {opening}".split())
