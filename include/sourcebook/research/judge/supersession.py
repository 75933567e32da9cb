"""Which findings speak for the day that is asked about."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sourcebook.provenance.lineage import chain
from sourcebook.provenance.validity import is_later_notice
from sourcebook.records.plans import SubQuestion
from sourcebook.records.reasons import Reason, because
from sourcebook.research.judge.agreement import Side, at_odds, difference
from sourcebook.research.judge.trust import CREDIBLE, STRONG
from sourcebook.research.judge.witnesses import Witness
from sourcebook.research.sources import Sources, file_name
from sourcebook.research.wording import CUES
from sourcebook.text.dates import periods_in
from sourcebook.text.tokens import fold


def in_time(
    sources: Sources, heard: Sequence[Witness], sub: SubQuestion, asked_on: date
) -> tuple[list[Witness], list[Reason]]:
    """The findings to answer from and, where none is in force on the day, the gap that this leaves."""
    day = sources.day
    # What was published after the day of asking was not known then, unless it reaches back to it.
    known = [one for one in heard if one.in_force or (one.profile.published or date.min) <= asked_on]
    if usable := [one for one in known if one.in_force or (one.profile.key in sub.named and not _is_amended(one))]:
        # Where it is not known which of two texts held on the day, the newer is the best guess.
        versions = {one.profile.version for one in usable}
        newest = [o for o in usable if not any(c.doubt == "start" and c.version in versions for c in o.doubts)]
        return _one_edition(sources, newest or usable), []
    upcoming = [one for one in known if one.exhibits[0].validity == "not_yet_effective"]
    if upcoming and day >= asked_on and (CUES["future"].search(sub.question) or periods_in(sub.question)):
        return upcoming, []
    if heard and not known:
        first = min(heard, key=lambda one: one.start or date.max).start_as_given
        return [], [because("gap_before_first", question=sub.question, day=day, first=first)]
    return _one_edition(sources, known), [because("gap_not_in_force", question=sub.question, day=day)] if known else []


def with_additions(sources: Sources, heard: Sequence[Witness]) -> list[Witness]:
    """A later notice that says "must also" replaces no answer. Each then stands, under its source's name."""
    day = sources.day
    additions = [
        one for one in heard if _adds(one) and not CUES["ends_rule"].search(sources.parsed(one.finding.spans[0]).text)
    ]

    def follows(new: Witness, old: Witness) -> bool:
        return difference(new, old) == "name" and is_later_notice(new.profile, old.profile, day)

    added_to = {
        new: [old for old in heard if follows(new, old)]
        for new in additions
        # An addition is replaced with the rest.
        if not any(o not in additions and o.finding.matter == new.finding.matter and follows(o, new) for o in heard)
    }
    if not any(added_to.values()):
        return list(heard)

    def apart(one: Witness) -> Witness:
        label = one.finding.label or one.profile.title or file_name(one.profile)
        matter = one.finding.matter + (one.finding.answer if added_to.get(one) else "")
        return replace(one, finding=one.finding.but(matter=matter, label=label))

    matters = {one.finding.matter for new, olds in added_to.items() if olds for one in (new, *olds)}
    return [apart(one) if one.finding.matter in matters else one for one in heard]


def outdated(side: Side, sides: Sequence[Side], day: date) -> Side | None:
    """The side marked as superseded, where its publisher has since given another answer."""
    rivals = {one.profile.version for other in sides if at_odds(other, side) for one in other}
    # An amendment that gives another answer shows which part of the clause it meant.
    amending = [next((c for c in one.doubts if c.doubt == "part" and c.version in rivals), None) for one in side]
    if all(amending) and amending[0]:
        notes = (because("amended", by=amending[0].name),)
        return [one.changed(validity="superseded", notes=notes) for one in side]
    for new in (one for other in sides if at_odds(other, side) for one in other if _can_revise(one, side)):
        # Unless as good a source has given the old answer since.
        peers = (old.start or date.min for old in side if old.standing >= new.standing)
        is_last = (new.start or date.min) >= max(peers, default=date.min)
        if is_last and any(is_later_notice(new.profile, old.profile, day) for old in side):
            note = because("later_notice", source=new.profile.title or file_name(new.profile), day=new.start_as_given)
            return [one.changed(note, validity="superseded") for one in side]
    return None


def _adds(new: Witness) -> bool:
    """The "also" must go with the answer. "Must wear a cap, and must also sign in" adds nothing to what is worn."""
    text, answer = fold(new.text), fold(new.finding.answer)
    answering = [each for each in CUES["between_statements"].split(text) if answer in each]
    return any(map(CUES["adds_to_rule"].search, answering or [text]))


def _one_edition(sources: Sources, heard: Sequence[Witness]) -> list[Witness]:
    """Two editions of one work are never in conflict: the one in force speaks, or else the last that had been."""
    versions = {one.profile.version: one for one in heard}
    if len(versions) < 2 or all(one.in_force for one in heard):
        return list(heard)
    silent = set()
    for version, one in versions.items():
        editions = [versions[p.version] for p in chain(sources.catalog, one.profile) if p.version in versions]
        begun = [each for each in editions if each.exhibits[0].validity != "not_yet_effective"]
        if not one.in_force and one is not (begun or editions[:1])[-1]:
            silent.add(version)
    return [one for one in heard if one.in_force or one.profile.version not in silent] or list(heard)


def _is_amended(one: Witness) -> bool:
    """Whoever names a document means it as amended."""
    return any(note.code.startswith("amended") for note in one.exhibits[0].notes)


def _can_revise(notice: Witness, older: Side) -> bool:
    """An authority's last word stands. A newspaper's next story is seldom a correction, unless it says so."""
    title = notice.profile.title
    says_so = CUES["announces_change"].search(fold(f"{title}. {notice.text}"))
    same_title = title is not None and any(title == old.profile.title for old in older)
    return notice.standing > STRONG or (notice.standing >= CREDIBLE and bool(says_so or same_title))
