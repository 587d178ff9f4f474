"""This computer's addresses, and the one that phones in the hall are sent to."""

import re
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

import ifaddr
from cachetools.func import ttl_cache
from django.conf import settings

from tournaments.common.default_route import default_adapter
from tournaments.common.files import written_whole

# Linux and macOS give an adapter's short name, and Windows its description.
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wintun|wireguard|tailscale", re.I)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vnic)|vmnet|vmware|vbox|virtual", re.I)
_FRESH_SECONDS = 3


class Address(NamedTuple):
    ip: str
    adapter: str


@ttl_cache(ttl=_FRESH_SECONDS)
def addresses() -> list[Address]:
    """The one most likely to be the hall's network comes first."""
    default = default_adapter()
    found = [
        (adapter, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]

    def doubts(entry: tuple[ifaddr.Adapter, IPv4Address]) -> tuple[bool, ...]:
        adapter, ip = entry
        return (
            # A VPN takes the default route, and no phone is on it.
            bool(_TUNNEL.search(adapter.nice_name)),
            default is None or adapter.index != default,
            bool(_VIRTUAL.search(adapter.nice_name)),
            not str(ip).startswith("192.168."),
        )

    return [
        Address(str(ip), adapter.nice_name)
        for adapter, ip in sorted(found, key=doubts)
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]


def chosen_address() -> Address | None:
    """The organiser's choice while its adapter is connected, with the address that it has now."""
    try:
        ip, _, adapter = _choice_file().read_text("utf-8", "replace").partition(" ")
    except OSError:
        return None
    same = [address for address in addresses() if address.adapter == adapter]
    return min(same, key=lambda address: address.ip != ip, default=None)


def keep_choice(address: Address | None) -> None:
    """In a file, since it belongs to this computer and must not travel in the club's backups."""
    with written_whole(_choice_file()) as file:
        file.write(" ".join(address or ()).encode())


def hall_url() -> str:
    """Empty unless the server was started with `--lan` and this computer is on a network."""
    if not settings.LAN_PORT or not (found := addresses()):
        return ""
    return f"http://{(chosen_address() or found[0]).ip}:{settings.LAN_PORT}"


def _choice_file() -> Path:
    return Path(settings.DATA_DIR, "network.txt")
