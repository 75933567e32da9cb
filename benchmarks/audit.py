"""Both errors of the audit's checks, on the model-written and model-labelled files in `claims/`.

The checks were developed on `tune` and `findings`. `held` was scored once, afterwards: change no check to suit it.
"""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sourcebook.records.answers import Quote
from sourcebook.research.checks.answers import answer_fault
from sourcebook.research.checks.claims import claim_fault
from sourcebook.settings import Settings, load_settings
from sourcebook.text.language import language_of


def outcomes(settings: Settings, name: str) -> Iterator[tuple[str, str, bool]]:
    """What was checked, its language, and whether it was removed."""
    lines = (Path(__file__).with_name("claims") / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, lines):
        claim, quotes = case["claim"], [Quote(text=text, heading=case.get("heading", "")) for text in case["quotes"]]
        language = case.get("language") or language_of(claim)
        kind = "true claims" if case.get("true", True) else "corrupted claims"
        yield kind, language, bool(claim_fault(settings, claim, quotes))
        for answer in (case["answer"], *case["wrong"]) if "answer" in case else ():
            kind = "right answers" if answer == case["answer"] else "wrong answers"
            yield kind, language, bool(answer_fault(settings, case["question"], answer, [claim], quotes))


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for name in ("tune", "findings", "held"):
            removed = defaultdict(list)
            for kind, language, is_removed in outcomes(load_settings(home), name):
                removed[kind, language].append(is_removed)
                removed[kind, "both"].append(is_removed)
            for (kind, language), each in sorted(removed.items()):
                print(f"{name:9} {kind:17} {language:5} removed {sum(each):3} of {len(each):3}")


if __name__ == "__main__":
    main()
