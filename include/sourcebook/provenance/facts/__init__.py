"""Reads a document's title, authors, identifier, dates and status, each with the words that give it.

A kind of document with a layout of its own has a reader here. What that leaves open is read by the general wording.
"""

from sourcebook.provenance.facts.found import Facts, Front
from sourcebook.provenance.facts.laws import read_law
from sourcebook.provenance.facts.papers import read_paper
from sourcebook.provenance.facts.rfcs import read_rfc
from sourcebook.provenance.facts.standards import read_standard


def read_by_kind(front: Front) -> Facts:
    readers = (read_rfc, read_standard, read_law, read_paper)
    return next((facts for reader in readers if (facts := reader(front))), Facts())
