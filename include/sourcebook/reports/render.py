"""A report for people: as plain text for a terminal or a log, and as Markdown."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from urllib.parse import quote

from sourcebook.records.reports import Evidence, Report
from sourcebook.research.wording import say
from sourcebook.text.sentences import one_line

_WIDTH = 110
# A citation number is the one bracket that stays as it is, unless it would open a link.
_MARKUP = re.compile(r"[\\`*_<>|&~#$!]|\[(?!\d+\](?![(:]))|^[-+=]|(?<=^\d)[.)]|:(?=//)|(?<=www)\.|@")


def numbers(report: Report) -> dict[str, int]:
    """The citation number of each piece of evidence."""
    return {evidence.id: number for number, evidence in enumerate(report.evidence, 1)}


def as_text(report: Report) -> str:
    word = partial(say, report.language)
    lines = [one_line(report.question), "", _headline(report, str), "", _wrapped(report.conclusion, "", "")]
    if rows := _table(report, str):
        widths = [max(_columns(row[number]) for row in rows) for number in range(len(rows[0]))]
        padded = (
            (cell + " " * (width - _columns(cell)) for cell, width in zip(row, widths, strict=True)) for row in rows
        )
        lines += ["", *("  " + "   ".join(row).rstrip() for row in padded)]
    for heading, items in _lists(report, str):
        lines += ["", heading, *(_wrapped(item, "  - ", "    ") for item in items)]
    if report.evidence:
        lines += ["", word("heading_sources")]
    for number, evidence in enumerate(report.evidence, 1):
        lines.append(_wrapped(_reference(report, evidence), f"  [{number}] ", "      "))
        if not evidence.purged:
            details = (_quoted(report, evidence), evidence.note or "")
            lines += [
                *(_wrapped(detail, "      ", "      ") for detail in details if detail),
                f"      {_place(evidence)}",
            ]
    return "\n".join([*lines, "", _footer(report)])


def as_markdown(report: Report) -> str:
    lines = [
        f"# {_escaped(report.question)}",
        "",
        f"**{_headline(report, _escaped)}**",
        "",
        _escaped(report.conclusion),
    ]
    if rows := _table(report, _escaped):
        lines += ["", *(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))]
    for heading, items in _lists(report, _escaped):
        lines += ["", f"## {heading}", "", *(f"- {item}" for item in items)]
    if report.evidence:
        lines += ["", f"## {say(report.language, 'heading_sources')}"]
    for number, evidence in enumerate(report.evidence, 1):
        lines += ["", f"[{number}] {_escaped(_reference(report, evidence))}"]
        if not evidence.purged:
            url = evidence.url or evidence.document
            linked = re.match("https?://", url, re.IGNORECASE)
            place = f"[{_escaped(url)}]({quote(url, safe=':/?#&=%+,;@')})" if linked else _escaped(evidence.document)
            note = [_escaped(evidence.note)] if evidence.note else []
            lines += [
                "",
                f"> {_escaped(_quoted(report, evidence))}",
                "",
                " ".join([*note, place, f"`{_span(evidence)}`"]),
            ]
    return "\n".join([*lines, "", "---", "", _footer(report), ""])


def _headline(report: Report, safe: Callable[[str], str]) -> str:
    status = say(report.language, f"status_{report.status}")
    is_finding = report.timeline or any(claim.heading for claim in report.claims)  # The conclusion gives it.
    if not report.answer or is_finding or report.status == "conflict":
        return status
    return say(report.language, "labelled", label=status, answer=safe(one_line(report.answer)))


def _cited(report: Report, evidence: Iterable[str]) -> str:
    places = numbers(report)
    return "".join(f"[{places[key]}]" for key in evidence)


def _table(report: Report, safe: Callable[[str], str]) -> list[list[str]]:
    if not report.table:
        return []
    missing = say(report.language, "not_found")
    cells = {(c.entity, c.metric): f"{safe(c.value)} {_cited(report, c.evidence)}" for c in report.table if c.value}
    entities, metrics = (list(dict.fromkeys(getattr(c, name) for c in report.table)) for name in ("entity", "metric"))
    rows = ([safe(entity), *(cells.get((entity, metric), missing) for metric in metrics)] for entity in entities)
    return [["", *map(safe, metrics)], *rows]


def _lists(report: Report, safe: Callable[[str], str]) -> Iterator[tuple[str, list[str]]]:
    word = partial(say, report.language)
    lapsed = {
        e.id: word(f"validity_{e.validity}") for e in report.evidence if e.validity not in ("in_force", "unknown")
    }

    def item(text: str, evidence: tuple[str, ...]) -> str:
        return f"{safe(text)} {_cited(report, evidence)}" + (
            f" ({lapsed[evidence[0]]})" if evidence[0] in lapsed else ""
        )

    lists: dict[str, list[str]] = {}
    for claim in report.claims if not report.timeline else ():
        text = f"{claim.text} ({claim.working})" if claim.working else claim.text
        lists.setdefault(safe(claim.heading or word("heading_claims")), []).append(item(text, claim.evidence))
    lists[word("heading_timeline")] = [item(f"{event.when}  {event.text}", event.evidence) for event in report.timeline]
    lists[word("heading_chains")] = [" → ".join(_cited(report, [key]) for key in chain) for chain in report.chains]
    lists[word("heading_conflicts")] = [
        word(
            "conflict_line",
            sides=word("against").join(
                f"{safe(side.answer)} {_cited(report, side.evidence)}" for side in conflict.sides
            ),
            resolution=safe(
                conflict.resolution or word("under_review" if conflict.needs_review else "open", id=conflict.id)
            ),
        )
        for conflict in report.conflicts
    ]
    lists[word("heading_gaps")] = [safe(gap) for gap in report.gaps]
    lists[word("heading_notices")] = [safe(notice) for notice in report.notices]
    return ((heading, items) for heading, items in lists.items() if items)


def _reference(report: Report, evidence: Evidence) -> str:
    word = partial(say, report.language)
    if evidence.purged:
        return word("tombstone")
    section = evidence.section.removeprefix(evidence.title or "").strip(" >")
    days = {"published": evidence.published_at, "effective": evidence.effective_at, "removed_on": evidence.removed_on}
    facts = (
        evidence.publisher,
        None if (evidence.identifier or "") in (evidence.title or "") else evidence.identifier,
        evidence.title or evidence.document,
        section,
        evidence.page and word("page", page=evidence.page),
        *(word(name, day=day) for name, day in days.items() if day),
        word(f"validity_{evidence.validity}"),
        evidence.snippet and word("snippet_label"),
        word("trust", **{name: "–" if value is None else f"{value:.2f}" for name, value in evidence.trust_parts}),
    )
    return one_line(" · ".join(str(fact) for fact in facts if fact))


def _quoted(report: Report, evidence: Evidence) -> str:
    headers = f"({one_line(evidence.context)}) " if evidence.context else ""
    start, end = evidence.best or (0, len(evidence.quote))
    before, best, after = evidence.quote[:start], evidence.quote[start:end], evidence.quote[end:]
    marked = f"{before}⟦{best}⟧{after}" if before or after else best
    return headers + say(report.language, "quoted", text=one_line(marked))


def _place(evidence: Evidence) -> str:
    return f"{one_line(evidence.url or evidence.document)}  {_span(evidence)}"


def _span(evidence: Evidence) -> str:
    return f"{evidence.version}:{evidence.start}-{evidence.end}"


def _footer(report: Report) -> str:
    footer = say(report.language, "footer", id=report.report_id, revision=report.revision, day=report.as_of)
    return f"{footer} {usage_line(report)}".strip()


def usage_line(report: Report) -> str:
    usage = report.usage
    code = "usage" if usage.cost is None else "usage_cost"
    return say(report.language, code, calls=usage.calls, tokens=usage.tokens, cost=usage.cost) if usage.calls else ""


def _escaped(text: str) -> str:
    """Source text stays text: it opens no tag, link, image or emphasis."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def _wrapped(text: str, first: str, later: str) -> str:
    """Chinese has no spaces to break at, and is left to the terminal."""
    if _columns(text) > len(text) * 1.2:
        return first + text
    return textwrap.fill(
        text, _WIDTH, initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )


def _columns(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)
