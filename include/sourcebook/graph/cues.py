"""The wording of names and relations."""

from pathlib import Path

from sourcebook.provenance import cues
from sourcebook.text.cues import Cues

CUES = Cues(*cues.CUES.files, Path(__file__).with_name("wording.yaml"))
