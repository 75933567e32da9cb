"""What a web page says about itself: title, author and publisher."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from html import unescape
from typing import Any

from lxml.html import HtmlElement
from trafilatura.metadata import extract_author

from sourcebook.parse.cues import CUES

Tags = Mapping[str, str]

_HEADINGS = "//h1 | //h2 | //h3 | //body//*[contains(@class, 'title') and not(*)]"
_STORY_TYPES = re.compile(r"Article|Posting|Report")
_LINKED_DATA = ("headline", "datePublished", "author", "publisher", "@type")


def tags_of(tree: HtmlElement) -> dict[str, str]:
    """Meta tags, and under their schema.org names what the page's JSON-LD says of its article."""
    tags: dict[str, str] = {}
    for meta in tree.iter("meta"):
        name = (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").strip().lower()
        if name and (content := meta.get("content", "").strip()):
            repeats = name in tags and name in ("generator", "citation_author", "dc.creator")
            tags[name] = f"{tags[name]}; {content}" if repeats else tags.get(name, content)
    for script in tree.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            for story in _stories(json.loads(script.text or "", strict=False)):
                tags = {key.lower(): said for key in _LINKED_DATA if (said := _named(story.get(key)))} | tags
    return tags


def is_story(tags: Tags) -> bool:
    return (tags.get("og:type", "").lower() == "article" or "@type" in tags) and not is_manual(tags)


def is_manual(tags: Tags) -> bool:
    return bool(re.search(CUES.source("generators"), tags.get("generator", ""), re.I))


def title_of(tree: HtmlElement, tags: Tags) -> str | None:
    """The heading that the page's title repeats, which leaves out the site's name."""
    names = ("citation_title", "articletitle", "og:title", "headline", "dc.title")
    stated = [" ".join(title.split()) for title in (*map(tags.get, names), tree.findtext(".//title")) if title]
    headings = [" ".join(heading.text_content().split()).rstrip("¶# ") for heading in tree.xpath(_HEADINGS)]
    repeated = (
        text
        for text in headings
        if text and any(title.startswith(text) and _ends_there(title, text) for title in stated)
    )
    return max(repeated, key=len, default=None) or next(filter(None, [*stated, *headings]), None)


def author_of(tree: HtmlElement, tags: Tags) -> str | None:
    names = ("citation_author", "author", "dc.creator", "article:author", "parsely-author", "byl")
    stated = (author for name in names if (author := tags.get(name)) and "://" not in author)
    return next(stated, None) or (None if is_manual(tags) else extract_author(deepcopy(tree)))


def publisher_of(tags: Tags) -> str | None:
    names = ("citation_publisher", "dc.publisher", "og:site_name", "sitename", "publisher")
    return next((said for name in names if (said := tags.get(name)) and "://" not in said), None)


def _ends_there(title: str, heading: str) -> bool:
    return bool(re.match(r"$|\s*[-|–—_·•»:]", title[len(heading) :]))


def _stories(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, list):
        for item in data:
            yield from _stories(item)
    elif isinstance(data, dict):
        if _STORY_TYPES.search(str(data.get("@type"))):
            yield data
        yield from _stories(data.get("@graph") or data.get("mainEntity"))


def _named(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_named, value)))
    return _named(value.get("name")) if isinstance(value, dict) else unescape(str(value or "")).strip()
