"""Breaks the rules, the payouts and the standings on purpose, and counts what the tests notice.

    python -m benchmarks.mutation [--most N] [--folder DIR] [PART...]

mutmut is installed in an environment of its own, which needs the network, and works on a copy of
the sources. It needs Linux or macOS. It changes the bodies of functions, and not a module's tables.
`--most` tries a fixed sample of each part. With `--folder` the copy is kept, a later run tries only
what is not yet killed, and `../tools/bin/mutmut results` in DIR/work lists the survivors.
"""

import argparse
import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Final

TOOLS: Final = ("mutmut==3.10.0", "pytest==9.2.0", "hypothesis==6.177.3")
PARTS: Final = {
    "rules": (
        "engine",
        "cards combinations rules/bombs rules/instant_wins rules/rule_set rules/suits play/deal"
        " play/finish play/game play/hands play/implied_passes play/opening play/rulings"
        " play/setup play/swaps play/trick scoring/audit scoring/table",
    ),
    "payouts": ("engine", "play/chops rules/valuables scoring/payouts"),
    "standings": ("tournaments/standings", "cuts prizes ranking scoring"),
    "notation": ("engine/notation", "actions cards decoding lines names reader stakes text titles"),
}

_ROOT: Final = Path(__file__).parents[1]
_TESTS: Final = (
    "tests/engine",
    "tests/tournaments/standings/test_figures.py",
    "tests/tournaments/standings/test_scoring.py",
)
_LEFT_OUT: Final = ("test_endgame.py", "test_plays.py", "test_properties.py")
"""They play random games, which would make every mutant that survives cost a minute."""
_COPIED: Final = ("engine", "tournaments", "tests", "docs")
_VERDICTS: Final = {0: "survived", 1: "killed", 3: "killed", 5: "not reached", 33: "not reached"}
"""By the exit status that mutmut records. Any other is a mutant that hung or crashed."""


def main(folder: Path, parts: list[str], most: int | None) -> None:
    mutmut, work = _install(folder / "tools"), _copy(folder / "work")

    def run(names: list[str]) -> None:
        env = {name: value for name, value in os.environ.items() if "BYTECODE" not in name}
        with (folder / "mutmut.log").open("w") as log:
            command = [mutmut, "run", "--max-children", "1", *names]
            subprocess.run(command, cwd=work, env=env, check=True, stdout=log)

    run(["engine.cards.x_card_of*"])  # Any run writes out every mutant.
    for part in parts:
        every = _verdicts(work, part)
        sample = sorted(every, key=lambda name: sha256(name.encode()).digest())[:most]
        # mutmut forgets its kills when a test file is edited. These last while the sources do.
        code = b"".join((work / source).read_bytes() for source in _sources(part))
        record = folder / f"{part}-{sha256(code).hexdigest()[:16]}.json"
        tried = json.loads(record.read_bytes()) if record.exists() else every
        if alive := [name for name in sample if tried[name] not in ("killed", "hung")]:
            run(alive)
            every = _verdicts(work, part)
            record.write_text(json.dumps(tried := tried | {name: every[name] for name in alive}))
        verdicts = Counter(tried[name] for name in sample)
        counts = ", ".join(f"{count} {word}" for word, count in verdicts.most_common())
        print(f"{part}: {len(sample)} of {len(every)} mutants tried, {counts}", flush=True)


def _sources(part: str) -> list[str]:
    package, modules = PARTS[part]
    return [f"{package}/{module}.py" for module in modules.split()]


def _verdicts(work: Path, part: str) -> dict[str, str]:
    records = (work / "mutants" / f"{source}.meta" for source in _sources(part))
    return {
        name: "not tried" if status is None else _VERDICTS.get(status, "hung")
        for record in records
        if record.exists()
        for name, status in json.loads(record.read_bytes())["exit_code_by_key"].items()
    }


def _install(tools: Path) -> str:
    if not (tools / "bin" / "mutmut").exists():
        subprocess.run([sys.executable, "-m", "venv", tools], check=True)
        subprocess.run([tools / "bin" / "python", "-m", "pip", "install", "-q", *TOOLS], check=True)
    return str(tools / "bin" / "mutmut")


def _copy(work: Path) -> Path:
    """Without the fixtures that need Django."""
    skipped = shutil.ignore_patterns("conftest.py", "__pycache__", *_LEFT_OUT)
    for name in _COPIED:
        shutil.copytree(_ROOT / name, work / name, ignore=skipped, dirs_exist_ok=True)
    sources = [source for part in PARTS for source in _sources(part)]
    for source in sources:
        (work / source).write_text(_undecorated((work / source).read_text("utf-8")), "utf-8")
    settings = {
        "source_paths": sources,
        "process_isolation": "forkserver",
        "timeout_multiplier": 3.0,
        "pytest_add_cli_args": ["--tb=no", "--assert=plain", "-p", "no:cacheprovider"],
        "also_copy": _COPIED,
        "pytest_add_cli_args_test_selection": _TESTS,
    }
    lines = (f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
    (work / "pyproject.toml").write_text("[tool.mutmut]\n" + "".join(lines))
    return work


def _undecorated(source: str) -> str:
    """mutmut skips decorated functions, so caches are dropped and properties made by a call."""
    tree = ast.parse(source)
    for body in [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]:
        for node in list(body):
            if not isinstance(node, ast.FunctionDef) or len(node.decorator_list) != 1:
                continue
            decorator = ast.unparse(node.decorator_list[0])
            if decorator.endswith("property"):
                body += ast.parse(f"{node.name} = {decorator}({node.name})").body
            if decorator.endswith("property") or decorator.startswith("lru_cache"):
                node.decorator_list.clear()
    return ast.unparse(tree) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Mutation-test the engine and the standings.")
    parser.add_argument("--most", type=int, help="how many mutants to try in each part")
    parser.add_argument("--folder", type=Path, help="where to keep the work between runs")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        main(
            (options.folder or Path(scratch)).resolve(), options.parts or list(PARTS), options.most
        )
