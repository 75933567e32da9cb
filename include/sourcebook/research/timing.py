"""Which of a sub-question's evidence speaks for the day that is asked about."""

from datetime import date

from sourcebook.catalog.library import load_profiles
from sourcebook.records.reports import Evidence
from sourcebook.records.runs import Part
from sourcebook.research.dates import dates_in
from sourcebook.research.inquiry import Inquiry
from sourcebook.research.reading.questions import analyse
from sourcebook.research.wording import cue
from sourcebook.text.tokens import identifiers


def in_force(evidence: Evidence) -> bool:
    return evidence.validity in ("in_force", "unknown")


def start_of(evidence: Evidence) -> date | None:
    return evidence.effective_at or evidence.published_at


def with_changes_pending(inquiry: Inquiry, part: Part) -> Part:
    """Marks an announced change as not yet in force where its passage names only days to come, in whatever words."""
    as_of, evidence = inquiry.request.as_of, []
    for each in part.evidence:
        text = next((h.text for h in part.passages if h.version == each.version and h.start <= each.start < h.end), "")
        coming = [day.first for day in dates_in(text) if day.first > (each.published_at or date.max)]
        own = (other for other in part.evidence if other.publisher == each.publisher and in_force(other))
        changes = each.publisher and any((start_of(other) or date.max) < (start_of(each) or date.min) for other in own)
        undated = in_force(each) and not each.effective_at and not dates_in(each.answer or "")
        if undated and changes and coming and min(coming) > as_of and cue("future").search(each.quote):
            note = inquiry.say("not_yet_effective", day=min(coming))
            each = each.model_copy(update={"validity": "not_yet_effective", "effective_at": min(coming), "note": note})
        evidence.append(each)
    return part.model_copy(update={"evidence": tuple(evidence)})


def day_asked(inquiry: Inquiry, part: Part) -> date:
    """The as-of date, unless the question asks what a rule that has changed was, or will be, at another time."""
    question, as_of = part.sub_question.question, inquiry.request.as_of
    rules = [each for each in known(inquiry, part) if each.validity != "not_adopted" and start_of(each)]
    # A sentence that gives its own period reports on it, and is as true whenever it was published.
    if len(rules) < 2 or any("period" in each.structured_data for each in part.evidence):
        return as_of
    starts = sorted(start_of(each) or as_of for each in rules)
    if named := dates_in(question):
        changed = len({each.publisher for each in rules}) < len(rules) or not all(map(in_force, rules))
        return named[-1].last if changed and starts[0] <= named[-1].last else as_of
    return max(as_of, starts[-1]) if cue("future").search(question) and not cue("now").search(question) else as_of


def known(inquiry: Inquiry, part: Part) -> list[Evidence]:
    """Without what was published after the as-of date, unless it reaches back to it."""
    return [e for e in part.evidence if in_force(e) or (e.published_at or date.min) <= inquiry.request.as_of]


def named(inquiry: Inquiry, part: Part) -> set[str]:
    """The versions of documents that the question names or the asker chose, which answer whatever their standing."""
    profiles = load_profiles(inquiry.catalog, (each.version for each in part.evidence))
    asked = identifiers(part.sub_question.question)
    chosen = len(inquiry.request.documents) == 1
    return {v for v, profile in profiles.items() if chosen or asked & identifiers(" ; ".join(profile.identifiers))}


def in_time(inquiry: Inquiry, part: Part) -> tuple[list[Evidence], list[str]]:
    """The evidence to answer from and, where nothing in force was found, the gap that this leaves."""
    day, candidates = day_asked(inquiry, part), known(inquiry, part)
    if day != inquiry.request.as_of:
        return [e for e in candidates if e.validity != "not_adopted" and (start_of(e) or date.max) <= day], []
    asked_for = named(inquiry, part) if not all(map(in_force, candidates)) else set()
    if usable := [e for e in candidates if in_force(e) or (e.version in asked_for and not _amended(inquiry, e))]:
        return usable, []
    question = part.sub_question.question
    upcoming = [each for each in candidates if each.validity == "not_yet_effective"]
    if upcoming and (
        analyse(question).wants in ("date", "year") or dates_in(question) or cue("future").search(question)
    ):
        return upcoming, []
    return candidates, [inquiry.say("gap_not_in_force", question=question, day=day)] if candidates else []


def _amended(inquiry: Inquiry, evidence: Evidence) -> bool:
    """Whoever names a document that is in force means it as amended."""
    return (evidence.note or "").startswith(inquiry.say("amended", by="\0").partition("\0")[0])
