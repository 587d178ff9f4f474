"""`serve`, `demo` and `worker`."""

import errno
import os
import sys
from pathlib import Path

import click
from django.conf import settings
from django.db import connections

from tienlen import data_folder
from tienlen.cli.club import data_option, failing_in_one_line, open_club
from tienlen.cli.hall import Announcer
from tienlen.server.network import EVERY_NETWORK, THIS_COMPUTER, check_port, reach
from tienlen.server.supervisor import Orders, supervise

_lan_option = click.option(
    "--lan", is_flag=True, help="Let phones on the same network connect, and print a QR code."
)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8013, show_default=True)
@data_option
@_lan_option
@click.option("--host", metavar="IP", help="The address to listen on, for a proxy elsewhere.")
@click.option("--no-worker", is_flag=True, help="Leave the jobs to a separate `worker`.")
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    default=1 if sys.platform == "win32" else 2,
    show_default=True,
    help="How many web processes. A large hall wants one for each processor.",
)
def serve(
    port: int, data: Path | None, lan: bool, host: str | None, no_worker: bool, processes: int
) -> None:
    """Start the site and its worker. Ctrl-C stops both."""
    if lan and host:
        raise click.UsageError("--lan listens on every address, so it takes no --host.")
    if processes > 1 and sys.platform == "win32":
        click.echo("Windows allows one web process, so --processes is ignored.", err=True)
        processes = 1
    host = _claim_port(host or (EVERY_NETWORK if lan else THIS_COMPUTER), port)
    os.environ["TIENLEN_LAN_PORT"] = str(port) if lan else ""
    _run(open_club(data), host, port, lan=lan, worker=not no_worker, processes=processes)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8014, show_default=True)
@data_option
@_lan_option
def demo(port: int, data: Path | None, lan: bool) -> None:
    """Start a separate example club, made by simulated play."""

    host = _claim_port(EVERY_NETWORK if lan else THIS_COMPUTER, port)
    os.environ["TIENLEN_LAN_PORT"] = str(port) if lan else ""
    for of_the_real_club in (
        "DATABASE_URL",
        "CELERY_BROKER_URL",
        "TIENLEN_URL",
        "TIENLEN_SECRET_KEY",
    ):
        os.environ.pop(of_the_real_club, None)
    folder = open_club((data or data_folder.default()) / "demo")
    from tournaments.demo import make_demo_club

    with failing_in_one_line(folder):
        make_demo_club()
    _run(folder, host, port, lan=lan)


@click.command()
@data_option
def worker(data: Path | None) -> None:
    """Run a worker by itself, for imports, draws, ratings and backups."""
    open_club(data)

    connections.close_all()
    supervise(Orders("A worker is running (Ctrl-C stops it)"))


def _claim_port(host: str, port: int) -> str:
    try:
        check_port(host, port)
    except ValueError:
        raise click.ClickException(f"--host takes an IP address, and {host} is none.") from None
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise click.ClickException(f"{host} is not an address of this computer.") from None
        why = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise click.ClickException(f"Port {port} {why}. Choose another with --port.") from None
    return host


def _run(
    folder: Path, host: str, port: int, *, lan: bool, worker: bool = True, processes: int = 1
) -> None:

    from tournaments.accounts.invitations import invite_first_organiser

    name = f"[{reach(host)}]" if ":" in host else reach(host)
    here = settings.PUBLIC_URL if settings.TRUSTED_PROXIES else f"http://{name}:{port}"
    # A laptop's address can change during the evening.
    os.environ["TIENLEN_HOSTS"] = "*" if lan else ",".join([*settings.ALLOWED_HOSTS, name])
    with failing_in_one_line(folder):
        claim = invite_first_organiser()
    connections.close_all()

    notice = [f"tienlen is running at {here}/ (Ctrl-C stops it)", f"Data folder: {folder}"]
    announcer = Announcer()
    if lan:
        notice += [announcer.notice()]
    if claim:
        notice += ["", "Open this one-time link to become the organiser:", f"{here}{claim}"]
    supervise(Orders("\n".join(notice), worker, host, port, processes, announcer.tell_of_change))
