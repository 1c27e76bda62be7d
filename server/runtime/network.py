"""The addresses at which other devices can reach this machine, read from its interfaces without connecting anywhere."""

from ipaddress import IPv4Address, ip_address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "vir",
    "vmnet",
    "vmware",
    "vbox",
    "hyper-v",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zt",
)


def reachable_urls(host: str, port: int) -> list[str]:
    """For a server that listens there, the likeliest first. Empty if it is on loopback, or there is no network."""
    if host not in EVERY_INTERFACE:
        return [] if is_loopback(host) else [url_of(host, port)]
    found = {
        IPv4Address(address.ip): adapter.nice_name.lower().startswith(_VIRTUAL)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    }
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return [url_of(str(address), port) for address in sorted(usable, key=lambda ip: (found[ip], not ip.is_private))]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


def url_of(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}"
