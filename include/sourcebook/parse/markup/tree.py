"""HTML to a tree, whole or not at all."""

import re
from collections import defaultdict

from lxml import etree, html
from lxml.html import HtmlElement

from sourcebook.records.errors import RefusedError

DEEPEST = 500  # As in browsers.
_USUAL_DEPTH = 100
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*)[^<>]*>")
_NEEDS_NO_END = re.compile(
    "html|head|body|p|li|d[dt]|t[dhr]|t(?:head|body|foot)|table|option|br|hr|img|input|meta|link|col|area|base|frame"
)
_BREAKS_LINE = re.compile("div|center|blockquote|section|article|[oud]l|form|h[1-6]|pre|address")


def tree_of(markup: str) -> HtmlElement:
    # The parser drops what follows a stray closing tag; browsers do not.
    markup = re.sub(r"(?i)</(?:html|body)\s*>", "", markup)
    tree = _parsed(markup)
    if _is_deeper(tree, _USUAL_DEPTH):
        tree = _parsed(_without_unclosed(markup))
        if _is_deeper(tree, DEEPEST):  # Further down, the parser stops reading and says nothing.
            raise RefusedError(f"its elements are nested more than {DEEPEST} deep")
    if tree.find("body") is None:
        tree.append(html.Element("body"))
    return tree


def _parsed(markup: str) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return html.document_fromstring(markup.encode(errors="replace") + b"<p>", parser)


def _is_deeper(tree: HtmlElement, limit: int) -> bool:
    depth = 0
    for event, _ in etree.iterwalk(tree, ("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > limit:
            return True
    return False


def _without_unclosed(markup: str) -> str:
    """Each tag that is opened for every paragraph and never closed puts the rest of the page one level deeper."""
    opened: dict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _TAG.finditer(markup):
        if not tag[1]:
            opened[tag[2].lower()].append(tag)
        elif opened[tag[2].lower()]:
            opened[tag[2].lower()].pop()
    unclosed = (
        tag for name, tags in opened.items() if len(tags) > 20 and not _NEEDS_NO_END.fullmatch(name) for tag in tags
    )
    parts, at = [], 0
    for tag in sorted(unclosed, key=lambda tag: tag.start()):
        parts += [markup[at : tag.start()], "<hr>" if _BREAKS_LINE.fullmatch(tag[2].lower()) else ""]
        at = tag.end()
    return "".join(parts) + markup[at:]
