"""`make bench`: each figure beside its target. It reads /proc, so it needs Linux."""

import argparse
import asyncio
import gc
import os
import platform
import time

from tests.load.bench import crowds, cups, floods, pages, report, single, standings, voids

SECTIONS = {
    section.__name__: section
    for section in (
        *(single.picture, single.tap, single.longest),
        *(crowds.crowd, crowds.rush, crowds.stored, crowds.postgres, crowds.deadlines, crowds.expert),
        *(floods.limited, floods.replays),
        *(pages.touch, pages.pages),
        cups.cup,
        voids.void,
        standings.standings,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load.bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"Any of {', '.join(SECTIONS)}. The default is all.")
    parser.add_argument("--runs", type=int, default=1, help="Go through them so many times, and give ranges.")
    arguments = parser.parse_args()
    chosen = arguments.sections
    if unknown := set(chosen) - set(SECTIONS):
        parser.error(f"No section {', '.join(unknown)}. Choose from {', '.join(SECTIONS)}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    gc.disable()  # A collection in the stand-in would be counted as a slow tap.
    began = time.monotonic()
    for name in [*(chosen or SECTIONS)] * arguments.runs:
        with report.section(name):
            asyncio.run(SECTIONS[name]())
        gc.collect()
    if arguments.runs > 1:
        report.ranges()
    print(f"\nThat took {time.monotonic() - began:.0f} s.")
    print(f"Missed: {'; '.join(report.missed)}." if report.missed else "Every target was met.")


if __name__ == "__main__":
    main()
