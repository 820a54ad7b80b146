"""The address at which phones on the same Wi-Fi reach this machine."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address

from ifaddr import Adapter

# Containers, virtual machines and VPNs have private addresses too, which no guest can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|cni|lx[cd]br|podman|veth|virbr|vbox|vmnet|u?tun|tap|wg|zt)"
    r"|virtual|vmware|vpn|tailscale",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless", re.IGNORECASE)


def addresses(adapters: Iterable[Adapter]) -> list[str]:
    """Returns this machine's IPv4 addresses, those that phones can most likely reach first."""
    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for _, ip in sorted(usable, key=lambda pair: _sort_penalties(*pair))]


def _sort_penalties(name: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        bool(_VIRTUAL.search(name)),
        not address.is_private,
        not _WIRELESS.search(name),
        not str(address).startswith("192.168."),
    )
