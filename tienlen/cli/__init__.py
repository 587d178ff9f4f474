"""The `tienlen` command. A module is imported only when it runs, so `check` needs no Django."""

import io
import sys
from importlib import import_module

import click

_MODULES = {
    "serve": "serving",
    "demo": "serving",
    "worker": "serving",
    "check": "files",
    "audit": "files",
    "seat": "seat",
    "pocket": "pocket",
    "pages": "pages",
    "backup": "backups",
    "restore": "backups",
    "verify": "upkeep",
    "rebuild": "upkeep",
    "token": "upkeep",
    "reset-password": "accounts",
}


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return _command(name) if name in _MODULES else None


def _command(name: str) -> click.Command:
    module = import_module(f"{__name__}.{_MODULES[name]}")
    command: click.Command = getattr(module, name.replace("-", "_"))
    return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.pass_context
def main(context: click.Context) -> None:
    """Keep score at Tiến Lên. With no command, starts the site."""
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe would otherwise choke on ♠ and on Vietnamese names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if context.invoked_subcommand is None:
        context.invoke(_command("serve"))
