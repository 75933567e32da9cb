"""Picks a page's main content.

Trafilatura is good at finding where an article's prose is, but flattens or drops the structure in it. So it only
votes: the pieces come from the page's own tree, and those that stand among the prose it found are kept with it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

import trafilatura
from lxml import etree
from lxml.html import HtmlElement, tostring

from sourcebook.parse.cues import CUES
from sourcebook.parse.markup.folded import PANEL, is_hidden
from sourcebook.parse.markup.tree import tree_of
from sourcebook.parse.markup.walker import Piece, pieces_of

_PROSE = 40  # Letters. Shorter pieces ("Share", a name) recur all over a page, so finding one proves nothing.
_PROBE = 20  # Letters in each stretch of a piece that is looked for in the extracted text.
_LINKED = 0.75  # With more of its text in links, a piece is navigation.
_CORE = 0.85  # The article is the innermost element that holds this share of the prose.
_BULK = 0.3  # An element with this share of the prose is no furniture, whatever its class says.
_BARE = 0.5  # A page with this share of its text in the prose has little furniture to lose.
_MOST_VOTED = 500_000  # Characters. A longer page is a book, of which furniture is a trifle.
_LANDMARK_TAGS = ("nav", "footer", "dialog")
_LANDMARK_ROLES = ("navigation", "complementary", "contentinfo", "banner", "search", "dialog")
_NAVIGATION = re.compile(r"(?i)\b(?:nav(?:header|footer|bar|igation)?|toc|toctree-wrapper|breadcrumbs?)\b")


def main_content(tree: HtmlElement, *, is_manual: bool, is_story: bool) -> list[Piece]:
    """A story is cut close, since its page is mostly other things; on any other page, what is in doubt is kept."""
    region = next(iter(tree.xpath("//*[@role='main']") or tree.xpath("//main")), tree.body)
    if is_manual:
        return _manual(region) or _manual(tree.body)
    pieces = pieces_of(tree.body)
    if sum(len(piece.text) for piece in pieces) > _MOST_VOTED:
        return _manual(region) or _manual(tree.body)
    extracted = _stretches(_letters(_voted(tree)))
    found = {piece for piece in pieces if _is_within(_letters(piece.text), extracted)}
    prose = {piece for piece in found if len(_letters(piece.text)) >= _PROSE}
    if not prose:
        return _manual(region) or _manual(tree.body)
    total = sum(len(piece.text) for piece in prose)
    weights: Counter[HtmlElement] = Counter()
    by_class: Counter[str | None] = Counter()
    for piece in prose:
        holders = [piece.element, *piece.element.iterancestors()]
        weights.update(dict.fromkeys(holders, len(piece.text)))
        by_class.update({holder.get("class"): len(piece.text) for holder in holders})
    core = max((element for element in weights if weights[element] >= _CORE * total), key=_depth)
    core = core.getparent() if core.tag == "p" else core
    is_bare = sum(len(piece.text) for piece in pieces) * _BARE < total
    if not is_story and (region.tag != "body" or is_bare) and region in core.iterancestors():
        core = region
    inside, near = set(core.iter()), set(region.iter())

    marked = region.xpath(f".//*[@{PANEL}][not(ancestor::*[@{PANEL}])]")
    panels = {element for panel in marked for element in (panel.getparent(), *panel.iter()) if element is not region}

    @cache
    def is_aside(element: HtmlElement | None) -> bool:
        if element is None or element is core:
            return False
        return (not is_bulk(element) and _is_furniture(element)) or is_aside(element.getparent())

    def is_bulk(element: HtmlElement) -> bool:
        """Page builders wrap every paragraph alike, so elements of one class are weighed together."""
        name = element.get("class")
        return (by_class[name] if name else weights[element]) >= _BULK * total

    def belongs(piece: Piece) -> bool:
        if piece.kind == "end":
            return True
        if is_aside(piece.element):
            return piece in prose and not is_story
        if piece.element in panels and not is_story and piece.linked <= _LINKED * len(piece.text):
            return True
        if piece.linked > _LINKED * len(piece.text) and piece.kind != "heading":
            return (piece.kind == "table" or not is_story) and piece.element in inside
        is_data = piece.kind in ("table", "code") and not is_story and piece.element in near
        return piece in prose or piece.element in inside or is_data

    return [piece for piece in pieces if belongs(piece)] or _manual(region)


def framed(tree: HtmlElement) -> list[str]:
    """The pages that stand in this one's frames, but for those among its furniture."""
    frames = tree.xpath("//frame[@srcdoc] | //iframe[@srcdoc]")
    return [
        frame.get("srcdoc")
        for frame in frames
        if not any(is_hidden(e) or _is_furniture(e) for e in (frame, *frame.iterancestors()) if e.tag != "body")
    ]


def is_menu(pieces: list[Piece]) -> bool:
    texts = [piece for piece in pieces if piece.kind != "heading"]
    return sum(piece.linked for piece in texts) > _LINKED * sum(len(piece.text) for piece in texts)


def _voted(tree: HtmlElement) -> str:
    # A copy, since trafilatura prunes it; without long runs of spaces, on which it takes quadratic time.
    copy = tree_of(" ".join(tostring(tree, encoding="unicode").split()))
    etree.strip_attributes(copy, "rowspan", "colspan")  # It would make a cell for each place that they cover.
    return trafilatura.extract(copy, include_comments=False, favor_precision=True) or ""


def _manual(region: HtmlElement) -> list[Piece]:
    """All but the navigation; and that too on a page of contents, which has nothing else."""
    pieces = pieces_of(region)
    return [piece for piece in pieces if not any(map(_is_navigation, _path(piece, region)))] or pieces


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()


def _stretches(letters: str) -> set[str]:
    return {letters[at : at + _PROBE] for at in range(len(letters) - _PROBE + 1)}


def _is_within(letters: str, extracted: set[str]) -> bool:
    probes = [letters[at : at + _PROBE] for at in range(0, max(len(letters) - _PROBE, 0) + 1, _PROBE)]
    sample = probes[:: len(probes) // _PROBE + 1]
    return bool(letters) and sum(probe in extracted for probe in sample) > len(sample) / 2


def _path(piece: Piece, top: HtmlElement) -> Iterator[HtmlElement]:
    element = piece.element
    while element is not None and element is not top:
        yield element
        element = element.getparent()


def _depth(element: HtmlElement) -> int:
    return sum(1 for _ in element.iterancestors())


def _is_landmark(element: HtmlElement) -> bool:
    return element.tag in _LANDMARK_TAGS or element.get("role") in _LANDMARK_ROLES


def _is_navigation(element: HtmlElement) -> bool:
    return _is_landmark(element) or bool(_NAVIGATION.search(element.get("class", "")))


def _is_furniture(element: HtmlElement) -> bool:
    if _is_landmark(element) or element.tag in ("aside", "figcaption", "form"):
        return True
    if element.tag in ("table", "caption", "pre"):
        return False
    # Sections and headings often take their id from their title, which may be "Comments" or "Cookies".
    is_titled = element.tag == "section" or re.fullmatch("h[1-6]|dt", element.tag)
    return _names_furniture(f"{element.get('class', '')} {'' if is_titled else element.get('id', '')}")


@cache
def _names_furniture(names: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]", " ", names)
    return bool(re.search(rf"(?ix)\b(?:{CUES.source('furniture')})\b", words))
