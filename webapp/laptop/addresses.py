"""The addresses at which phones may find the laptop."""

import ipaddress
import re

import ifaddr

_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtual|vmware|wsl|tun|tap|wg\d|vpn|tailscale|zt|bridge", re.I)


def home_addresses(host: str) -> list[str]:
    """Returns the addresses at which the laptop listens: real adapters before virtual ones, and home ranges first."""
    if host not in ("0.0.0.0", "::", ""):
        return [host]
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not address.is_private, not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := ipaddress.ip_address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)] or ["127.0.0.1"]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def link(address: str, port: int, key: str) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/?key={key}"
