"""The words of reports, in the question's language, and the cues that research looks for."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from sourcebook.parse.apparatus import opened_by
from sourcebook.records.reasons import Reason
from sourcebook.text.cues import Cues, Phrases

CUES = Cues(Path(__file__).with_name("cues.yaml"))
PHRASES = Phrases(Path(__file__).with_name("phrases"))
say = PHRASES.say

POLAR = ("yes", "no")


def is_body(headings: Iterable[str]) -> bool:
    """Whether what stands under these headings is a document's matter, and not its lists and paperwork."""
    return not any(opened_by(each) or CUES["paperwork"].fullmatch(each) for each in headings)


def worded(language: str, reason: Reason, numbers: Mapping[str, int]) -> str:
    """Code writes every reference: `numbers` gives each piece of evidence its place in the report."""
    if reason.code.startswith("fault_"):
        return say(language, "claim_removed", why=fault_in_words(language, reason.but(values={})))
    cited = "".join(f"[{numbers[key]}]" for key in dict.fromkeys(reason.evidence) if key in numbers)
    values = {name: spoken(language, str(v)) if name == "answer" else v for name, v in reason.values.items()}
    return say(language, reason.code, cited=cited, **values).strip()


def fault_in_words(language: str, fault: Reason) -> str:
    """With the words at fault, which a report leaves out: they are what must not be published."""
    why = say(language, fault.code)
    return say(language, "at_fault", why=why, words=fault.values["words"]) if fault.values.get("words") else why


def spoken(language: str, answer: str) -> str:
    return say(language, f"polar_{answer}") if answer in POLAR else answer


def labelled(language: str, answers: list[tuple[str, str]]) -> str:
    """Pairs of a label, which may be empty, and an answer, as one answer."""
    said = (say(language, "labelled", label=label, answer=text) if label else text for label, text in answers)
    return say(language, "and_next").join(dict.fromkeys(said))


def plain_answer(answer: str) -> str:
    """A yes or a no is one word in every language, so that two of them can be compared."""
    word = answer.strip(" .。").lower()
    return next((polar for polar in POLAR if word in (polar, say("zh", f"polar_{polar}"))), answer)
