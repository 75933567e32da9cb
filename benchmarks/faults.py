"""Kills each kind of work at seeded points, 200 times in all; deletes the index; crowds a home; fills a disk.

After each fault, no retired or half-written document may be found, and the next run must end with the library of an
undisturbed one.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.airflow_home import SOURCEBOOK, environment
from tests.quality.faults import KINDS, Scenario, crowd, kill, scenario, wrongly_cited

KILLS = {"ingest": 60, "crawl": 35, "rebuild": 30, "research": 25, "study": 25, "matrix": 25}
KB_LEFT = (0, 16, 64, 128, 256, 512, 1024, 4096, 256 * 1024 + 512, 257 * 1024 + 512)  # The index wants 256 MB spare.
LARGEST_DISK = 2 * 2**30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=(*KINDS, "others"), help="Only the kills of one kind, or all but the kills.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", type=Path, help="A file system of its own, 400 MB to 2 GB, which is filled.")
    options = parser.parse_args()
    if options.small_disk and shutil.disk_usage(options.small_disk).total > LARGEST_DISK:
        parser.error("--small-disk is on a large file system; mount a small tmpfs there")
    sound = True
    for kind in [options.only] if options.only else [*KINDS, "others"]:
        with (
            tempfile.TemporaryDirectory() as folder,
            scenario(kind if kind in KINDS else "ingest", Path(folder)) as made,
        ):
            wrong = kills(made, kind, options.seed) if kind in KINDS else others(made, options.small_disk)
        faults = {name: found for name, found in wrong.items() if found}
        print(json.dumps({"kind": kind, "trials": len(wrong), "faults": faults}, default=list), flush=True)
        sound &= not faults
    sys.exit(not sound)


def kills(made: Scenario, kind: str, first_seed: int) -> dict[str, object]:
    """A kill that came after the work had ended does not count."""
    wrong: dict[str, object] = {}
    seed = first_seed
    while len(wrong) < KILLS[kind]:
        cut_short, found = kill(made, seed := seed + 1)
        if cut_short or found:
            wrong[f"seed {seed}"] = found
    return wrong


def others(made: Scenario, disk: Path | None) -> dict[str, object]:
    with made.home() as catalog:
        shutil.rmtree(catalog.settings.home / "index")
        wrong: dict[str, object] = {"deleted index": wrongly_cited(catalog) or made.differences(catalog)}
    wrong["two ingests and three askers"] = crowd(made, askers=3)
    for left in KB_LEFT if disk else ():
        wrong[f"{left} KB left"] = fill(made, disk, left)
    return wrong


def fill(made: Scenario, disk: Path, kb_left: int) -> object:
    with made.home(disk) as catalog:
        catalog.engine.dispose()
        with tempfile.TemporaryFile(dir=disk) as filler:
            os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(disk).free - kb_left * 1024)
            command = [SOURCEBOOK, "ingest", made.before.with_name("published")]
            done = subprocess.run(command, env=environment(catalog.settings.home), capture_output=True, text=True)
        last_words = done.stderr.strip().rpartition("\n")[2]
        print(f"{kb_left} KB left: exit {done.returncode}. {last_words}", file=sys.stderr)
        if done.returncode not in (1, 3) or "Traceback" in done.stderr:
            return done.stderr[-500:] or f"exit status {done.returncode}"
        return wrongly_cited(catalog) or made.differences(catalog)


if __name__ == "__main__":
    main()
