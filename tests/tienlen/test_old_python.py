"""The pocket app has Python 3.11.3, and Debian 12 has 3.11.2."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)[*+?]\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5 a failed turn keeps what it read: `An +3, Chi -3` was cut after its comma."""
    packages = ("engine", "replays", "tournaments", "tienlen")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    assert [file.name for file in files if POSSESSIVE_GROUP.search(file.read_text("utf-8"))] == []
