"""`serve --lan`, on loopback under a made-up host name."""

import io

import pytest
import segno
from ifaddr import IP, Adapter

from midnight import lan
from tests.support.client import Browser
from tests.support.crowd import Crowd
from tests.support.server import Server, manage


def adapters(**addresses):
    return [Adapter(name, name, [IP(address, 24, name)]) for name, address in addresses.items()]


def test_the_wifi_comes_before_cables_containers_and_vpns():
    found = adapters(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth0="10.1.1.4",
        eth1="169.254.3.3",
        eth2=("fe80::1", 0, 0),
        wlp3s0="10.0.0.23",
    )
    assert lan.addresses(found) == ["10.0.0.23", "10.1.1.4", "192.168.56.1", "172.17.0.1"]


def test_a_machine_on_no_network_has_no_address():
    assert lan.addresses(adapters(lo="127.0.0.1")) == []


@pytest.mark.slow
def test_the_terminal_and_the_hosts_links_lead_to_the_partys_address(tmp_path):
    server = Server(tmp_path, "--lan", "party.test", "--host", "127.0.0.1")
    with server, Crowd(server) as crowd:
        origin, printed = f"http://party.test:{server.port}", ""
        while "Ctrl+C" not in printed:
            printed += server.process.stdout.readline().decode()
        (ann,) = crowd.table("Ann")
        guest = Browser(server.url, "Bob")
        from_a_phone = guest.form_headers() | {"Host": origin[7:], "Origin": origin}
        assert guest.request("POST", f"/t/{ann.code}/join", "name=Bob", from_a_phone).status == 302
        ann.sees("Bob sits down")
    segno.make_qr(f"{origin}/").terminal(code := io.StringIO(), compact=True, border=2)
    assert f"can open {origin}/" in printed
    assert all(line in printed for line in code.getvalue().splitlines())
    link = f"{origin}/t/{ann.code}"
    assert set(ann.html.values("data-copy")) == set(ann.page.html.values("data-copy")) == {link}


@pytest.mark.parametrize(
    ("address", "variables", "reason"),
    [("http://a/", {}, "takes an address"), ("a", {"MIDNIGHT_URL": "https://a"}, "plain HTTP")],
)
def test_a_party_that_cannot_work_gets_one_line(tmp_path, address, variables, reason):
    result = manage(tmp_path, "serve", "--host", "127.0.0.1", "--lan", address, **variables)
    (line,) = result.stderr.splitlines()
    assert reason in line
