"""Whether one text follows from another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from sourcebook.models.reranker import in_latin_script
from sourcebook.models.runtime import Model, load
from sourcebook.records.errors import SourcebookError
from sourcebook.records.readings import Entailment
from sourcebook.settings import Settings


@dataclass(frozen=True)
class _Judge:
    """Equal to any other with the same weights."""

    folder: Path
    model: Model = field(compare=False)


def entail(settings: Settings, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
    """One judgement for each premise and hypothesis."""
    return [_judged(_judge_for(settings, pair), *pair) for pair in pairs]


def _judge_for(settings: Settings, pair: tuple[str, str]) -> _Judge:
    name = settings.models.entailment if all(map(in_latin_script, pair)) else settings.models.multilingual_entailment
    model = load(settings, name, "classification")
    labels = [label.lower() for label in model.card.labels]
    if sorted(labels) != ["contradiction", "entailment", "neutral"]:
        raise SourcebookError(
            f"The model {name} cannot judge entailment: its labels are {labels}. "
            "Under `models`, name one that gives entailment, neutral and contradiction."
        )
    return _Judge(model.folder, model)


@lru_cache(maxsize=2048)  # The reader and the audit check the same claims.
def _judged(judge: _Judge, premise: str, hypothesis: str) -> Entailment:
    logits = judge.model.run(judge.model.pair(premise, hypothesis))[0]
    odds = np.exp(logits - logits.max())
    share = dict(zip(map(str.lower, judge.model.card.labels), map(float, odds / odds.sum()), strict=True))
    return Entailment(entails=share["entailment"], neutral=share["neutral"], contradicts=share["contradiction"])
