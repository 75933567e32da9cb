"""Tells the language of a question or a document, and whether a sentence denies something."""

import re

from sourcebook.text.cues import WORDING
from sourcebook.text.tokens import HAN, fold

_SAMPLE = 20_000
# A Chinese text full of Latin names and code is still Chinese; an English one that cites a Chinese name is not.
_SCRIPT_SHARE = 0.12
# English prose has about 25% of function words; other languages reach 2% through words that they share with it.
_ENGLISH_SHARE = 0.04
_TOO_FEW_WORDS = 50


def language_of(question: str) -> str:
    """The language to answer in, `en` or `zh`. A Chinese name does not make an English question Chinese."""
    english_words = re.findall(r"^[A-Z][a-z]+\b|\b[a-z]{2,}\b", question)
    return "zh" if sum(map(len, HAN.findall(question))) > 2 * len(english_words) else "en"


def is_negated(text: str) -> bool:
    return WORDING["negation"].search(fold(text)) is not None


def document_language(text: str, declared: str | None = None) -> str | None:
    """An ISO 639-1 code. The text outweighs what the file declares, which is often a template's default."""
    sample = text[:_SAMPLE]
    letters = sum(map(str.isalpha, sample))
    for language, script in WORDING.table("scripts").items():
        if len(re.findall(script, sample)) > _SCRIPT_SHARE * letters:
            return language
    words = len(sample.split())
    stated = re.split("[-_]", declared)[0].strip().lower() if declared else None
    if len(re.findall(WORDING.source("english"), sample, re.IGNORECASE)) > _ENGLISH_SHARE * words:
        return "en"
    return stated or ("en" if letters and words < _TOO_FEW_WORDS and sample.isascii() else None)
