"""The rules in the home's `routing.yaml`, which say where a team's own kinds of question are looked up first."""

import re
from typing import Literal

import yaml
from pydantic import Field, ValidationError, field_validator

from sourcebook.records.base import Record, explain
from sourcebook.records.errors import SourcebookError
from sourcebook.records.metadata import Tier
from sourcebook.records.plans import Plan, Store
from sourcebook.records.sources import Words
from sourcebook.research.plan.questions import bare
from sourcebook.settings import Settings
from sourcebook.text.tokens import simplify

FILE_NAME = "routing.yaml"


class Rule(Record):
    name: str
    match: Words = Field((), description="Regular expressions. Any may fit.")
    kind: Literal["fact"] = "fact"
    store: Store | None = None
    tiers: tuple[Tier, ...] | None = None
    lexical_weight: float | None = Field(None, ge=0, le=1)
    reason: str | None = None

    @field_validator("match")
    @classmethod
    def _compiles(cls, expressions: tuple[str, ...]) -> tuple[str, ...]:
        for expression in expressions:
            try:
                re.compile(expression)
            except re.error as error:
                raise ValueError(f"{expression!r} is no regular expression: {error.msg}") from error
        return expressions


class Routing(Record):
    rules: tuple[Rule, ...] = ()


def routed(settings: Settings, question: str, plan: Plan) -> Plan:
    """The first rule that fits decides."""
    text = simplify(bare(question))
    for rule in _rules(settings):
        if any(re.search(expression, text, re.IGNORECASE) for expression in rule.match):
            changes = rule.model_dump(exclude={"name", "match", "kind"}, exclude_none=True)
            return plan.but(rule=rule.name, sub_questions=tuple(sub.but(**changes) for sub in plan.sub_questions))
    return plan


def _rules(settings: Settings) -> tuple[Rule, ...]:
    file = settings.home / FILE_NAME
    try:
        return Routing.model_validate(yaml.safe_load(file.read_bytes()) or {}).rules if file.exists() else ()
    except yaml.YAMLError as error:
        raise SourcebookError(f"{file} is not valid YAML in UTF-8: {error}") from error
    except ValidationError as error:
        raise SourcebookError(f"Mend the routing rules in {file}: {explain(error)}") from error
