"""The long run. docs/measurements.md describes it."""

import argparse
import asyncio
import logging
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.faults.faults import KINDS
from tests.faults.harness import run
from tests.faults.launcher import PLANTS


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.faults", description="Break Tussle, and check its history."
    )
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", action="append", choices=KINDS, help="a kind of fault; by default all")
    parser.add_argument("--plant", action="append", choices=PLANTS, help="a defect to put in the services")
    given = parser.parse_args()
    if given.faults < 1:
        parser.error("--faults must be 1 or more")
    logging.getLogger("tussle").setLevel(logging.ERROR)  # Subscribers warn of every outage.
    folder, began = Path(tempfile.mkdtemp(prefix="tussle-faults-")), time.monotonic()

    def progress(done):
        print(f"{done} of {given.faults} faults in {time.monotonic() - began:.0f} s", flush=True)

    chosen = {"kinds": given.only or KINDS, "plants": given.plant or ()}
    report = asyncio.run(run(folder, faults=given.faults, seed=given.seed, progress=progress, **chosen))
    print(report)
    if report.findings:
        sys.exit(f"Redis's files and the services' logs are kept in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
