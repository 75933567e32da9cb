"""The distribution of trust is what it was a week ago. Recency is left out, since time alone moves it."""

from itertools import accumulate

from sqlalchemy import func, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import arrivals, profiles, unrated
from sourcebook.provenance.trust import AUTHORITY_WEIGHT, EXPERTISE_WEIGHT
from sourcebook.quality.checks.check import Check, Limit, Look, Measured, under_way
from sourcebook.records.quality import Coverage

SAMPLE = 2000  # Documents. Chance then moves the distribution by a hundredth or so.
_STEPS = 20
_FEWEST_DOCUMENTS = 20  # In a smaller library, each new document moves the distribution.
_MOST_SHIFT = 0.15  # Turning all from press to unrated stays under it; a third from press to social does not.


def _measure(catalog: Catalog, look: Look) -> Measured:
    if _is_filling(catalog):  # Half of an ingest is neither a fair sample nor a fair baseline.
        return Measured([], partial=True)
    parts = (profiles.c.profile[name].as_float() for name in ("authority", "expertise"))
    counts = [0] * (_STEPS + 1)
    with catalog.read() as connection:
        total = connection.execute(select(func.count()).where(profiles.c.current)).scalar_one()
        # Ids are hashes, so the first are a fair sample, and much the same one from check to check.
        sample = select(*parts).where(profiles.c.current).order_by(profiles.c.version).limit(look.at_most(SAMPLE))
        for authority, expertise in connection.execute(sample):
            counts[round(_standing(authority, expertise) * _STEPS)] += 1
    earlier = (row for inspection in look.history for row in inspection.rows_of("trust"))
    before = next((row["counts"] for row in earlier if row["documents"] >= _FEWEST_DOCUMENTS), None)
    if before is None or sum(counts) < _FEWEST_DOCUMENTS:
        before = counts
    row = {"subject": "library", "documents": sum(counts), "shift": _distance(before, counts), "counts": counts}
    seen = Coverage(things="documents", checked=sum(counts), total=total)
    return Measured([{**row, "mean_before": _mean(before), "mean": _mean(counts)}], coverage=seen)


def _is_filling(catalog: Catalog) -> bool:
    with catalog.read() as connection:
        waiting = any(connection.scalar(select(table.c.key).limit(1)) for table in (arrivals, unrated))
    return waiting or any(task == "refresh" for task, _ in under_way(catalog))


def _standing(authority: float, expertise: float | None) -> float:
    if expertise is None:
        return authority
    return (AUTHORITY_WEIGHT * authority + EXPERTISE_WEIGHT * expertise) / (AUTHORITY_WEIGHT + EXPERTISE_WEIGHT)


def _distance(before: list[int], after: list[int]) -> float:
    """The earth mover's: how far the average document must move to turn one distribution into the other."""
    below = ([running / max(sum(counts), 1) for running in accumulate(counts)] for counts in (before, after))
    return round(sum(abs(one - other) for one, other in zip(*below, strict=True)) / _STEPS, 3)


def _mean(counts: list[int]) -> float:
    return round(sum(step * count for step, count in enumerate(counts)) / _STEPS / max(sum(counts), 1), 2)


TRUST = Check(
    "trust",
    _measure,
    (
        Limit(
            "shift",
            f"Within a week, the average document's trust moves by {_MOST_SHIFT} at most.",
            "Trust has shifted by {shift}; its mean went from {mean_before} to {mean}.",
            most=_MOST_SHIFT,
        ),
    ),
    "The library's trust has shifted",
    "Look for a new source, or an edited tier or rating, in `sourcebook audit-log` and `sourcebook sources list`. "
    "If the change is meant, run `sourcebook check --accept`.",
)
