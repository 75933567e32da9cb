"""The words and marks that show a document's structure. Their case matters, unless a cue says otherwise."""

import re
from pathlib import Path

from sourcebook.text.cues import Cues

_FILES = (Path(__file__).parent / name for name in ("cues.yaml", "markup.yaml", "pdf/cues.yaml"))
CUES = Cues(*_FILES, flags=re.UNICODE)
