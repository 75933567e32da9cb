"""Why something happened, as a value. It is put into words only for the report."""

from sourcebook.records.base import Record


class Reason(Record):
    code: str
    """The key of its phrase."""
    values: dict[str, str | int | float] = {}
    evidence: tuple[str, ...] = ()
    """What its phrase cites."""


def because(code: str, /, *evidence: str, **values: object) -> Reason:
    plain = {name: value if isinstance(value, int | float) else str(value) for name, value in values.items()}
    return Reason(code=code, values=plain, evidence=evidence)
