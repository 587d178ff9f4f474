"""The Python that a phone runs: Pyodide's standard library, the core, and what that imports.

Pyodide itself compiles them, under Node.js, since a phone takes seconds to do so at every start.
That also shows that the core runs there.
"""

import json
import shutil
import subprocess
from importlib import metadata, resources
from pathlib import Path

from replays.screens.environment import COMPILED, compile_templates
from tienlen.pocket import pyodide
from tienlen.pocket.errors import CannotBuild

LIBRARIES = ("cachetools", "charset_normalizer", "jinja2", "markupsafe")
_OURS = ("engine", "replays")
_HERE = Path(__file__).parent
_UNWANTED = shutil.ignore_patterns(
    "__pycache__", "*.so", "*.pyd", "*.c", "*.pyi", "py.typed", ".*", "*.jinja"
)


def write_python(runtime: Path, core: Path, scratch: Path, rule_names: dict[str, str]) -> None:
    """Makes the folder `runtime`, and the archive `core`."""
    if not (node := shutil.which("node")):
        raise CannotBuild(f"Building the app needs Node.js and npm. {pyodide.INSTALL_NODE}")
    pyodide.unpack(runtime)
    sources = scratch / "sources"
    for name in (*_OURS, *LIBRARIES):
        shutil.copytree(_folder_of(name), sources / name, ignore=_UNWANTED)
    compile_templates(sources / COMPILED.relative_to(_folder_of("replays").parent))
    shutil.copytree(
        _HERE.parent / "locale", sources / "locale", ignore=shutil.ignore_patterns("*.po", "*js.mo")
    )
    shutil.copyfile(_HERE / "inside" / "start.py", sources / "start.py")
    (sources / "rule-names.json").write_text(json.dumps(rule_names), "utf-8")
    inside = _HERE / "inside"
    archive = shutil.make_archive(str(sources), "zip", sources)
    ran = subprocess.run(
        [node, inside / "compile.cjs", runtime, archive, inside / "packing.py", core],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if ran.returncode:
        raise CannotBuild(f"Pyodide could not run the core under {node}:\n{ran.stderr[-3000:]}")


def licences() -> str:
    """Of all that the app holds."""
    texts = {
        file.stem: file.read_text("utf-8") for file in sorted((_HERE / "licences").glob("*.txt"))
    }
    for name in LIBRARIES:
        files = [file for file in metadata.files(name) or () if file.name.startswith("LICENSE")]
        texts[f"{name} {metadata.version(name)}"] = files[0].read_text("utf-8")
    texts = {"tienlen": _own_licence()} | texts
    return "".join(f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{text}\n" for name, text in texts.items())


def _own_licence() -> str:
    in_checkout = _HERE.parents[1] / "LICENSE"
    if (_HERE.parents[1] / "run").is_file():
        return in_checkout.read_text("utf-8")
    return metadata.distribution("tienlen").read_text("licenses/LICENSE") or ""


def _folder_of(package: str) -> Path:
    return Path(str(resources.files(package)))
