"""Splits English and Chinese into words, and into the terms that search matches."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from py_rust_stemmers import SnowballStemmer

from sourcebook.text.cues import WORDING

UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\U00020000-\U000323af"
"""The scripts that are matched by characters and pairs of them: Chinese, and Japanese and Korean with it."""

HAN = re.compile("[一-鿿]+")
WORD = re.compile(r"[一-鿿]+|\d+(?:[.,]\d+)*|[^\W\d_一-鿿]+")
"""A run of Chinese, a number, or a word."""

# Close to what a model's tokenizer counts, yet the same for every model, and known before any is loaded.
TOKEN = re.compile(rf"[^\W\d{UNSPACED}]{{1,16}}|\d{{1,3}}|([^\w\s])\1{{0,3}}|\S")

_ANY_UNSPACED = re.compile(f"[{UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_SPACED = rf"[^\W_{UNSPACED}]"
_RUN = re.compile(rf"([{UNSPACED}]+)|{_SPACED}+(?:(?:[-/_&]|(?<=\d)[.:](?=\d)){_SPACED}+)*")
_ATOM = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
_LONGEST_CODE = 8  # In atoms; a longer run is a hash or a path, which only its whole need match.
_IDENTIFIER = re.compile(
    r"(?<![A-Za-z\d])(?:[A-Z]{2,}(?:/[A-Z]+)*[ -]?\d{2,}|[A-Za-z]+\d+[A-Za-z]+\d)(?:[A-Za-z\d]|[-:.](?=\d))*"
)
_YEAR_AFTER_A_NAME = re.compile(r"[A-Z]+ (?:19|20)\d\d")

_stem: Callable[[str], str] = lru_cache(maxsize=100_000)(SnowballStemmer("english").stem_word)


def fold(text: str) -> str:
    """Without accents, full-width letters, odd spaces and traditional characters. Every character keeps its place."""
    return text if text.isascii() else "".join(map(_fold_character, text))


def normalise(text: str) -> str:
    """Lower case, half width, Simplified characters, no accents and plain hyphens. Offsets do not survive."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _DASHES.sub("-", simplify(unicodedata.normalize("NFC", bare))).casefold()


def simplify(text: str) -> str:
    return _simplifier()(text) if has_unspaced(text) else text


def has_unspaced(text: str) -> bool:
    return _ANY_UNSPACED.search(text) is not None


def stem(word: str) -> str:
    if word[:1].isdigit():
        return word.replace(",", "")
    is_acronym = len(word) > 2 and word[:-1].isupper()  # The stemmer leaves the plural on DVDs.
    return _stem((word.removesuffix("s") if is_acronym else word).lower())


def count_tokens(text: str) -> int:
    return len(TOKEN.findall(text))


def content_words(text: str) -> list[str]:
    """In order and as written, but for folding."""
    words: list[str] = []
    for run in WORD.findall(fold(text)):
        if HAN.match(run):
            import rjieba

            words += rjieba.cut(run)
        else:
            words.append(run)
    common = WORDING.words("function_words")
    return [word for word in words if word.lower() not in common or (word.isupper() and len(word) > 1)]


def terms(text: str) -> list[str]:
    """Stems, Chinese characters and their pairs, numbers, and codes such as `gbt36276` however they were spaced."""
    text = _THOUSANDS.sub("", normalise(text))
    unsearched = WORDING.words("unsearched")
    found: list[str] = []
    word, word_end = "", 0
    for match in _RUN.finditer(text):
        run = match[0]
        if match[1]:
            found += [*run, *map(str.__add__, run, run[1:])]
            word = ""
        elif run.isalpha():
            word = "" if run in unsearched else run
            found += [_stem(run)] if word else []
        else:
            atoms = _ATOM.findall(run)
            found += [_stem(atom) if atom.isalpha() else atom for atom in atoms]
            found += _codes(atoms)
            if word and run[0].isdigit() and text[word_end : match.start()].isspace():
                found += _codes([word, *atoms])
            word = "".join(atoms) if "".join(atoms).isalpha() else ""
        word_end = match.end()
    return [term for term in found if term not in unsearched]


def identifiers(text: str) -> set[str]:
    """The terms of the standards, parts and models that a query names, such as `ISO 13485:2016` or `STM32F407`."""
    written = _IDENTIFIER.findall(_DASHES.sub("-", unicodedata.normalize("NFKC", text)))
    codes = (
        code for code in written if not WORDING["not_identifier"].match(code) and not _YEAR_AFTER_A_NAME.fullmatch(code)
    )
    return {_join(_ATOM.findall(code.lower())) for code in codes}


def _codes(atoms: list[str]) -> Iterator[str]:
    """Each opening of a code, so that `STM32F407` finds `STM32F407VG`, and `ISO 13485` each of its editions."""
    for length in range(2, len(atoms) + 1):
        if length <= _LONGEST_CODE or length == len(atoms):
            yield _join(atoms[:length])


def _join(atoms: list[str]) -> str:
    """Only numbers need a mark between them: 1-23 is not 12-3."""
    return re.sub(r"(?<!\d)-|-(?!\d)", "", "-".join(atoms))


@cache
def _fold_character(character: str) -> str:
    if HAN.match(character):
        return simplify(character)[0]
    if unicodedata.category(character) == "No":
        return character  # ², ½ and a footnote's ¹ are not digits of the number before them.
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", character))
    return plain if len(plain) == 1 and (plain.isalnum() or plain in " .") else character


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert
