#!/usr/bin/env python3
"""Django's command line. Outside an environment that has Django, it borrows the one of ./run."""

import os
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    if all(map(find_spec, ("django", "rest_framework", "celery", "granian"))):
        from django.core.management import execute_from_command_line

        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen.settings")
        execute_from_command_line(sys.argv)
    else:
        launcher = runpy.run_path(str(Path(__file__).with_name("run")))
        launcher["prepare"]("run")
        launcher["become"](sys.argv)
