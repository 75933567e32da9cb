"""Whether a name in one document means another document of the library."""

import re
from functools import lru_cache

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.identifiers import find_identifiers, handle
from sourcebook.provenance.ratings import host
from sourcebook.provenance.references import DATED, TITLE
from sourcebook.records.profiles import Profile, Work

GIVEN, LOCAL = "Given", "Local"
"""Kinds of name: one from metadata or a curator, and a number within one publisher's series."""
AUTHORITY_GAP = 0.15  # Less than from press to blog. A source weaker by more cannot void another publisher's document.
SHORTEST_TITLE = 6  # Characters of a handle; a shorter part of a title says too little.
LONGEST_HANDLE = 200


def issuer(profile: Profile) -> str | None:
    return handle(profile.publisher or host(profile.url) or "")[:LONGEST_HANDLE] or None


def lookup(name: str) -> str:
    """A handle without what writers vary: the issuer's code before 〔2023〕6号, and `Rule` before D-14."""
    return handle(re.sub(r"^\w*(?=〔)|^[A-Z][a-z]+ (?=[A-Z]+-)", "", name))[:LONGEST_HANDLE]


def handles_of(profile: Profile) -> set[str]:
    families = [mention.family for name in profile.identifiers for mention in find_identifiers(name)]
    title = profile.title or ""
    short = CUES["author_of_title"].sub("", title)  # 最高人民法院关于… is cited by its own court as 关于….
    names = (*profile.identifiers, *families, profile.document, title, _bare(title), short)
    works = [work_handle(profile.work)] if profile.work else []
    return {*works, *(lookup(name) for name in names if name)} - {""}


def work_handle(work: Work) -> str:
    """Marked, so that no name in a text can be taken for it."""
    return f"={work.name}"


def means(name: str, kind: str, speaker: Profile, other: Profile) -> bool:
    """Whether `speaker`, by this name, means `other`."""
    if speaker.key == other.key:
        return False
    if kind == GIVEN:
        return lookup(name) in handles_of(other)
    ours, theirs = issuer(speaker), issuer(other)
    same_issuer = ours is not None and ours == theirs
    related = ours is None or theirs is None or ours in theirs or theirs in ours
    if kind == DATED:
        return same_issuer and name in (str(other.published), str(other.effective))
    if kind == TITLE:
        wanted, title = handle(_bare(name)), handle(_bare(other.title or ""))
        years = set(re.findall(r"(?:19|20)\d\d", name))
        dated = f"{other.title} {other.published} {other.effective}"
        if years and other.published and not any(year in dated for year in years):
            return False
        body = speaker.work and other.work and speaker.work.body == other.work.body and other.work.body
        within = (same_issuer or body) and _is_most_of(wanted, title, body or ours or "")
        return bool(wanted) and related and bool(wanted == title or within)
    if lookup(name) not in handles_of(other):
        return False
    if "〔" in name:  # The code names the issuer, but where it starts in running text is a guess.
        return any(name.endswith(own) or own.endswith(name) for own in other.identifiers)
    return related or kind not in (LOCAL, "Code")


def may_change(speaker: Profile, other: Profile) -> bool:
    """A forum post cannot repeal a regulation by saying that it does."""
    return speaker.authority >= other.authority - AUTHORITY_GAP


def has_the_say(speaker: Profile, other: Profile) -> bool:
    """Whether its word is enough to end the other. That is so of the other's own publisher, and of an authority."""
    if speaker.authority >= 1 - AUTHORITY_GAP or not _series(speaker).isdisjoint(_series(other)):
        return True
    known = ((issuer(speaker), issuer(other)), (host(speaker.url), host(other.url)))
    if any(ours and theirs and are_akin(ours, theirs) for ours, theirs in known):
        return True
    ours, theirs = (each.work and each.work.body for each in (speaker, other))
    if ours and theirs:
        return are_akin(ours, theirs) or bool(CUES["national_body"].match(ours))
    # Files that do not say whose they are were put side by side by someone who knows. A public number does say so.
    is_public = any(not mention.local for name in other.identifiers for mention in find_identifiers(name))
    return not (all(known[0]) or any(known[1]) or is_public)


def are_akin(a: str | None, b: str | None) -> bool:
    return a is None or b is None or a in b or b in a


def _series(profile: Profile) -> set[str]:
    """Such as RFC, GB or 岚图: a series of numbers that only one body gives out."""
    own = (m.name for name in profile.identifiers for m in find_identifiers(name) if not m.local or "〔" in m.name)
    return {series for name in own for series in re.findall(r"^DOI [\d.]+|ISO|^[^\W\d]+", name)}


@lru_cache(maxsize=10_000)
def _bare(title: str) -> str:
    """The title proper: without its number, its year, or the notice that issues it."""
    if issued := CUES["issuing_title"].search(title):
        title = issued[1]
    for mention in reversed(find_identifiers(title)):
        title = title[: mention.start] + title[mention.end :]
    title = CUES["numbered_part"].sub(lambda part: part[0][1:-1], CUES["country"].sub("", title))
    return re.sub(r"[(（][^()（）]*[)）]|(?:19|20)\d\d年?版?|^[Tt]he ", "", title)


def _is_most_of(a: str, b: str, publisher: str) -> bool:
    """Whether two titles differ only in that one starts with some of its publisher's name."""
    shorter, longer = sorted((a, b), key=len)
    lead = longer.removesuffix(shorter)
    return len(shorter) >= SHORTEST_TITLE and lead != longer and (lead in publisher or publisher in lead)
