"""Turns what is known of an answer into the chance that it is right."""

import math

SURE = 0.6

WEIGHTS = {
    "read": {"bias": -1.5, "margin": 0.3, "relevance": 0.1, "behind": -0.4, "near": 2.0, "untyped": -2.0},
    "words": {"bias": -4.5, "relevance": 0.36, "behind": -0.3, "said": 5.6, "pull": 1.2, "untyped": -2.0},
    "across": {"bias": -1.0, "relevance": 0.5, "behind": -0.5, "untyped": -2.0},
}


def chance(method: str, signals: dict[str, float]) -> float:
    weights = WEIGHTS[method]
    return 1 / (1 + math.exp(-sum(weight * signals.get(name, name == "bias") for name, weight in weights.items())))
