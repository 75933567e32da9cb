"""The wording of dates, references, status and copies."""

from pathlib import Path

from sourcebook.text.cues import Cues

CUES = Cues(*sorted(Path(__file__).with_name("wording").glob("*.yaml")))
