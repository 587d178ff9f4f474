import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import Server, environment


@pytest.mark.slow
def test_the_manuals_tournament_runs_over_http(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    program, printed = re.findall(r"```(?:python|text)\n(.*?)```", manual, re.DOTALL)
    with Server(tmp_path, "--no-worker") as server:
        where = {"TIENLEN_API": f"{server.url}/api/v1/", "TIENLEN_TOKEN": server.token()}
        done = subprocess.run(
            [sys.executable, "-c", program],
            env=environment(where | {"no_proxy": "*"}),
            capture_output=True,
            encoding="utf-8",
        )
    assert (done.stdout, done.stderr) == (printed, "")
