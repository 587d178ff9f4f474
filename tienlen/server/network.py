"""Ports, and this computer's address in the hall."""

import socket
import sys
from ipaddress import IPv4Address, ip_address

import ifaddr

THIS_COMPUTER = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "hyper-v", "virtual")


def check_port(host: str, port: int) -> None:
    """Raises `OSError` if it is taken. The web server itself would share it without a word."""
    with socket.socket(
        socket.AF_INET6 if ip_address(host).version == 6 else socket.AF_INET
    ) as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))


def reach(host: str) -> str:
    """The address at which this computer finds a server that listens on `host`."""
    return {EVERY_NETWORK: THIS_COMPUTER, "::": "::1"}.get(host, host)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the one most likely to be the hall's Wi-Fi first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [(virtual, ip) for virtual, ip in found if not ip.is_loopback and not ip.is_link_local]
    usable.sort(key=lambda entry: (entry[0], not str(entry[1]).startswith("192.168.")))
    return [str(ip) for _, ip in usable]
