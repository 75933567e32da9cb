"""The day a web page was published. A date that its text only mentions is not that day, nor is a copyright year."""

import re
from collections.abc import Sequence
from copy import deepcopy
from datetime import date, timedelta

from htmldate import find_date
from lxml.html import HtmlElement

from sourcebook.parse.cues import CUES
from sourcebook.parse.markup.about import Tags, is_manual, is_story
from sourcebook.parse.markup.walker import Piece
from sourcebook.text.dates import dates_in, read_date

_EARLIEST = 1900  # Sites write year 1 for "no date".
_DATE_LENGTH = 32
_DATELINE_LETTERS = 22  # Room for a weekday, a month and a time zone, but not for a sentence.
# Runs of text between the headline and its date: a byline, a section and sharing buttons may stand there.
_BELOW, _ABOVE = 15, 4
_OPENS_WITH_DATE = re.compile(r"\s*(?:\d|\w+\.?,? (?:\w+ )?\d)")
_MODIFIED = re.compile(r'"\w*[mM]odified\w*"\s*:\s*"[^"]*"')
_UTC = re.compile(r"(\d\d):\d\d[\d:.]* ?(?:Z|UTC|GMT|\+00:?00)$")


def published_on(tree: HtmlElement, tags: Tags, name: str, title: str | None, content: Sequence[Piece]) -> date | None:
    if is_manual(tags):
        return _tagged(tags, None) or read_date(tags.get("date") or tags.get("dcterms.date") or "")
    tree = _without_updates(tree)
    runs = [
        (run, text)
        for run in tree.xpath("//body//text()[not(parent::script or parent::style)]")
        if (text := " ".join(run.split()))
    ]
    texts = [text for _, text in runs]
    headlines = (
        at
        for at, (run, text) in enumerate(runs)
        if text == title and run.getparent().xpath("ancestor-or-self::*[self::h1 or self::h2 or self::h3]")
    )
    shown = next(
        filter(
            None,
            (_dateline(texts[at + 1 : at + _BELOW]) or _dateline(texts[max(at - _ABOVE, 0) : at]) for at in headlines),
        ),
        None,
    )
    url = name if name.startswith(("http://", "https://")) else None
    return (
        _tagged(tags, shown)
        or (shown if is_story(tags) else None)
        or _labelled(" ".join(texts))
        or _searched(tree, url, [] if is_story(tags) else content, widely=False)
        or shown
        or _searched(tree, url, content, widely=True)
    )


def _without_updates(page: HtmlElement) -> HtmlElement:
    """A copy without the days on which it says that it was changed."""
    tree, marks = deepcopy(page), re.compile(CUES.source("update_mark"), re.I)
    for element in tree.xpath("//meta | //body//*[@class or @id or @itemprop or @property]"):
        names = " ".join(element.get(key, "") for key in ("name", "property", "itemprop", "http-equiv", "class", "id"))
        if marks.search(names) and len(element.text_content().strip()) <= 2 * _DATE_LENGTH:
            element.clear(keep_tail=True)
    label, after_label = re.compile(CUES.source("update_label"), re.I), False
    for run in tree.xpath("//text()[normalize-space()]"):
        holder, place = run.getparent(), "tail" if run.is_tail else "text"
        if place == "text" and holder.tag in ("script", "style"):
            continue
        # The day may stand in an element of its own, after its label.
        starts = [0] * after_label + [found.end() for found in label.finditer(run)]
        after_label = bool(starts) and not run[starts[-1] :].strip()
        text = str(run)
        for start in starts:
            if _OPENS_WITH_DATE.match(text, start):
                stop = re.compile(CUES.source("published_label"), re.I).search(text, start)
                end = min(start + _DATE_LENGTH, stop.start() if stop else len(text))
                text = text[:start] + re.sub(r"\d", "_", text[start:end]) + text[end:]
                for dated in holder.xpath("ancestor-or-self::*[self::time or self::abbr]") if place == "text" else ():
                    dated.attrib.clear()
        if text != run:
            setattr(holder, place, "".join(filter(str.isprintable, " ".join(text.split()))))
    for script in tree.iter("script"):
        if script.text and "odified" in script.text:
            script.text = "".join(filter(str.isprintable, _MODIFIED.sub("", script.text)))
    return tree


def _tagged(tags: Tags, shown: date | None) -> date | None:
    """A time in UTC may fall on the day before or after the publisher's own."""
    stated = [
        (day, _UTC.search(content))
        for pattern in CUES.wordings("published_tags")
        for tag, content in tags.items()
        if re.fullmatch(pattern, tag) and (day := read_date(content)) and day.year > _EARLIEST
    ]
    if not stated:
        return None
    best, in_utc = stated[0]
    if not in_utc:
        return best
    neighbour = best + timedelta(days=-1 if int(in_utc[1]) < 12 else 1)
    local = next((day for day, utc in stated if not utc), shown)
    return neighbour if local == neighbour else best


def _dateline(texts: Sequence[str]) -> date | None:
    """A date that stands by itself, or after a word such as "Published"."""
    for before, text in zip(["", *texts], texts, strict=False):
        is_other = re.search(CUES.source("other_date"), f"{before[-_DATE_LENGTH:]} {text}", re.I)
        if (
            not is_other
            and sum(map(str.isalpha, text)) <= _DATELINE_LETTERS
            and not text.endswith(("。", "."))
            and (day := read_date(text))
        ):
            return day
    return _labelled(" ".join(texts))


def _labelled(text: str) -> date | None:
    for label in re.finditer(CUES.source("published_label"), text, re.I):
        following = text[label.end() : label.end() + _DATE_LENGTH]
        if _OPENS_WITH_DATE.match(following) and (day := read_date(following)):
            return day
    return None


def _searched(tree: HtmlElement, url: str | None, content: Sequence[Piece], *, widely: bool) -> date | None:
    """What htmldate finds, unless `content` only mentions it. Its wide search makes a day out of a month or a year."""
    found = find_date(deepcopy(tree), extensive_search=widely, original_date=True, url=url)
    if not found or (widely and found.endswith("-01")):
        return None
    day = date.fromisoformat(found)
    return None if any(day in dates_in(piece.text) for piece in content if not _may_be_dateline(piece)) else day


def _may_be_dateline(piece: Piece) -> bool:
    is_short = sum(map(str.isalpha, piece.text)) <= _DATELINE_LETTERS
    is_other = piece.kind in ("table", "code") or re.search(CUES.source("other_date"), piece.text, re.I)
    return is_short and not is_other and not piece.text.endswith(("。", "."))
