"""What an icon in a table's cell says."""

import re

from lxml.html import HtmlElement

from sourcebook.parse.cues import CUES

_FILE_NAME = re.compile(r"(?i)\S+\.(?:png|gif|svg|jpe?g|webp)")


def icon_label(element: HtmlElement) -> str:
    """Its label, or else the sign that its class or file is named after. Nothing for an element that is no icon."""
    if element.tag == "input":
        return ("☒" if "checked" in element.attrib else "☐") if element.get("type") in ("checkbox", "radio") else ""
    is_picture = element.tag in ("img", "svg") or element.get("role") == "img"
    if not is_picture and (len(element) or (element.text or "").strip()):
        return ""
    stated = (element.get("alt"), element.get("aria-label"), element.findtext("title"), element.get("title"))
    if label := next((text for text in stated if text and text.strip() and not _FILE_NAME.fullmatch(text)), None):
        return " ".join(label.split())
    used = (use.get("href") or use.get("xlink:href") or "" for use in element.iter("use"))
    file = element.get("src", "").partition("?")[0].rpartition("/")[2][:100]
    words = re.sub(r"[\W_]+", " ", " ".join((element.get("class", ""), file, *used))).lower()
    signs = CUES.table("icons").items()
    return next((sign for sign, names in signs if re.search(rf"\b(?:{names})\b", words)), "")
