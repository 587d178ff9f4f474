"""Every speed and memory target in one table: `python -m benchmarks [NAME...]`.

It takes about 40 minutes, on a machine that should be doing nothing else.
"""

import subprocess
import sys

BENCHMARKS = (
    "checking",
    "half_seen",
    "appending",
    "pocket_core",
    "hall",
    "importing",
    "import_storage",
    "large_club",
    "first_load",
    "pocket",
    "limits",
    "ratings",
)


def main(names: list[str]) -> None:
    rows = []
    for name in names:
        # Django can be set up on only one club in a process.
        command = [sys.executable, "-m", f"benchmarks.{name}"]
        printed = subprocess.check_output(command, encoding="utf-8")
        print(printed, file=sys.stderr)
        rows += [line for line in printed.splitlines() if line.startswith("| ")]
    print("| Work | Target | Measured | Met |", "|---|---|---|---|", *rows, sep="\n")


main(sys.argv[1:] or list(BENCHMARKS))
