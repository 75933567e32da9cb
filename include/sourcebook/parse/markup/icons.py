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
    given = (*element.get("class", "").split(), file.partition(".")[0], *(use.rpartition("#")[2] for use in used))
    names = [re.sub(r"[\W_]+", " ", name).strip().lower() for name in given]
    look = CUES.source("icon_look")
    for sign, meaning in CUES.table("icons").items():
        if any(re.fullmatch(rf"(?:(?:{look}) )*(?:{meaning})(?: (?:{look}))*", name) for name in names):
            return sign
    return ""
