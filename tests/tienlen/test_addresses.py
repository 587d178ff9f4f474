"""The address in QR codes, on computers whose adapters are made up. Nothing is sent to them."""

import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

from tests.servers import Server
from tienlen.cli.hall import Announcer
from tournaments.common import addresses, default_route

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"
VMWARE = "VMware Virtual Ethernet Adapter for VMnet8"


@pytest.fixture
def join(monkeypatch, settings, data_dir):
    """Gives a computer that serves with --lan these adapters."""
    settings.LAN_PORT = 8013

    def join(ips, default=None):
        indexes = {name: index for index, name in enumerate(["lo", *ips], 1)}
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)], indexes[name])
            for name, ip in ({"lo": "127.0.0.1"} | ips).items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(addresses, "default_adapter", lambda: indexes.get(default))
        addresses.addresses.cache_clear()

    yield join
    addresses.addresses.cache_clear()


@pytest.mark.parametrize(
    ("ips", "default"),
    [
        ({VMWARE: "192.168.40.1", WIFI: "10.0.0.5"}, WIFI),
        ({VMWARE: "192.168.40.1", WIFI: "10.0.0.5"}, None),
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.5"}, None),
        ({"en5": "192.168.1.2", "en0": "10.0.0.5"}, "en0"),
        ({"utun4": "192.168.9.2", "en0": "10.0.0.5"}, "utun4"),
        ({"Ethernet": "169.254.3.3", WIFI: "10.0.0.5"}, "Ethernet"),
    ],
)
def test_the_halls_network_is_preferred(join, ips, default):
    join(ips, default)
    assert addresses.hall_url() == "http://10.0.0.5:8013"


def test_pages_and_the_terminal_follow_a_change_of_network(join, organiser, capsys):
    join({})
    announcer = Announcer()
    assert "is on no network" in announcer.notice()
    assert "is on no network" in organiser.get("/club/network/").text
    for ip in ("10.0.0.5", "10.0.7.9"):
        join({WIFI: ip})
        assert f"http://{ip}:8013/" in organiser.get("/club/network/").text
        announcer.tell_of_change()
        announcer.tell_of_change()
        assert capsys.readouterr().out.count(f"http://{ip}:8013/") == 1


def test_the_organisers_choice_holds_while_its_adapter_is_connected(join, organiser):
    join({WIFI: "10.0.0.5", "Ethernet": "10.1.0.2"}, WIFI)
    assert organiser.post("/club/network/", {"address": "10.1.0.2"}).status_code == 302
    assert addresses.hall_url() == "http://10.1.0.2:8013"
    join({WIFI: "10.0.0.5", "Ethernet": "10.1.0.3"}, WIFI)
    assert addresses.hall_url() == "http://10.1.0.3:8013"
    assert "has left that network" in organiser.post("/club/network/", {"address": "10.1.0.2"}).text
    join({WIFI: "10.0.0.5"}, WIFI)
    assert addresses.hall_url() == "http://10.0.0.5:8013"
    join({WIFI: "10.0.0.5", "Ethernet": "10.1.0.3"}, WIFI)
    organiser.post("/club/network/", {"address": "automatic"})
    assert addresses.hall_url() == "http://10.0.0.5:8013"


def test_a_page_of_codes_offers_the_choice_when_there_is_one(join, organiser):
    invitation = {"action": "invite", "guest": "Hà", "role": "referee"}
    join({WIFI: "10.0.0.5"})
    assert "/club/network/" not in organiser.post("/club/", invitation).text
    join({WIFI: "10.0.0.5", "Ethernet": "10.1.0.2"})
    assert "/club/network/" in organiser.post("/club/", invitation).text


def test_a_set_address_wins(join, organiser, settings):
    join({WIFI: "10.0.0.5"})
    settings.PUBLIC_URL = "http://club.example.org"
    page = organiser.get("/club/network/").text
    assert "http://club.example.org/" in page
    assert "10.0.0.5" not in page


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_default_route_is_read_from_the_system(monkeypatch, platform):
    table = """Iface Destination Gateway Flags RefCnt Use Metric Mask
        slow 00000000 0100000A 0003 0 0 600 00000000
        en0 00000000 0100010A 0003 0 0 100 00000000
        docker0 000011AC 00000000 0001 0 0 0 0000FFFF"""
    printed = SimpleNamespace(stdout="destination: default\n  interface: en0\n      flags: <UP>")
    with monkeypatch.context() as patch:
        patch.setattr(default_route, "sys", SimpleNamespace(platform=platform))
        patch.setattr(Path, "read_text", lambda _: table)
        patch.setattr(subprocess, "run", lambda *_, **__: printed)
        patch.setattr(socket, "if_nametoindex", {"en0": 7}.get)
        assert default_route.default_adapter() == 7


@pytest.mark.slow
def test_with_lan_the_site_answers_to_an_address_that_it_did_not_start_with(folder):
    with Server(folder, "--lan", "--no-worker") as server:
        assert server.request("GET", "/", headers={"Host": "10.0.7.9:8013"}).status == 200
