"""Opens the panels of accordions and tabs, which are one click away. Other hidden text is no part of a page."""

import re

from lxml import html
from lxml.html import HtmlElement

from sourcebook.parse.cues import CUES

PANEL = "data-sourcebook-panel"
"""The attribute that marks each panel, and what opens it."""

_TARGETS = ("aria-controls", "data-target", "data-bs-target", "href")
_CONTROLS = "//body//*[@aria-controls or @aria-expanded or @data-toggle or @data-bs-toggle or starts-with(@href, '#')]"
_HIDING = re.compile(r"(?i)(?:display\s*:\s*none|visibility\s*:\s*hidden)[^;]*;?")
_PASSING_ROLES = ("dialog", "alertdialog", "alert", "status", "tooltip", "menu", "listbox", "navigation", "search")


def unfold(tree: HtmlElement) -> None:
    by_id = {element.get("id"): element for element in tree.xpath("//body//*[@id]")}
    for control in tree.xpath(_CONTROLS):
        if control.get("aria-haspopup", "false") != "false" or not _is_toggle(control):
            continue
        names = (name.lstrip("#") for target in _TARGETS for name in control.get(target, "").split())
        panel = next((by_id[name] for name in names if name in by_id), None)
        if panel is None and "aria-expanded" in control.attrib:
            panel = next((e for e in (control.getnext(), control.getparent().getnext()) if e is not None), None)
            if panel is not None and is_hidden(panel) and control.get("aria-expanded") != "false":
                continue  # Its own panel is open, so this is something else.
        if panel is not None and not _is_passing(panel) and panel not in control.iterancestors():
            _open(panel)
            control.set(PANEL, "")
            if "tab" in (control.get("role"), control.get("data-toggle"), control.get("data-bs-toggle")):
                _head(panel, control)
    for element in tree.xpath("//body//*[@hidden or @style or @role or @aria-hidden] | //details"):
        is_named = _says("panel", element) or (is_hidden(element) and _says("panel_group", element.getparent()))
        is_panel = element.tag == "details" or element.get("role") == "tabpanel" or is_named
        if (is_panel or (is_hidden(element) and _follows_toggle(element))) and not _is_passing(element):
            _open(element)


def is_hidden(element: HtmlElement) -> bool:
    styled = _HIDING.search(element.get("style", ""))
    return element.get("hidden") not in (None, "until-found") or bool(styled)


def _is_toggle(control: HtmlElement) -> bool:
    if any(name in control.attrib for name in ("aria-controls", "aria-expanded", "data-toggle", "data-bs-toggle")):
        return control.get("data-toggle", control.get("data-bs-toggle")) not in ("modal", "dropdown", "tooltip")
    holders = (control, *(holder for holder, _ in zip(control.iterancestors(), range(3), strict=False)))
    return any(_says("panel_group", holder) for holder in holders)


def _follows_toggle(element: HtmlElement) -> bool:
    before = element.getprevious()
    if before is None or before.xpath("(. | button)[@aria-expanded = 'true']"):
        return False
    is_title = bool(re.fullmatch("h[2-6]|dt", before.tag))
    return _says("panel_group", before) or (
        is_title and (before.tag == "dt" or bool(before.xpath("@onclick | button")))
    )


def _is_passing(element: HtmlElement) -> bool:
    is_message = element.get("role") in _PASSING_ROLES or "aria-live" in element.attrib
    return is_message or element.tag in ("dialog", "nav", "form") or _says("passing", element)


def _says(cue: str, element: HtmlElement) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", f"{element.get('class', '')} {element.get('id', '')}")
    return bool(re.search(rf"\b(?:{CUES.source(cue)})\b", words.lower()))


def _open(panel: HtmlElement) -> None:
    for name in ("hidden", "aria-hidden"):
        panel.attrib.pop(name, None)
    if style := panel.attrib.pop("style", None):
        # lxml reads control characters, but refuses to write them.
        panel.set("style", "".join(filter(str.isprintable, _HIDING.sub("", style))))
    panel.set(PANEL, "")


def _head(panel: HtmlElement, tab: HtmlElement) -> None:
    """A tab's label goes over its own panel: "Children" says whose fare follows."""
    label = html.Element("p")
    label.text, label.tail, panel.text = tab.text_content(), panel.text, None
    panel.insert(0, label)
    tab.set("hidden", "")
