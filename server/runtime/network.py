"""The addresses at which other devices can reach this machine, read from its interfaces without connecting anywhere."""

from ipaddress import IPv4Address, ip_address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")
_VPNS = ("tun", "utun", "tap", "wg", "wireguard", "wintun", "tailscale", "zt", "zerotier", "ppp")
_VIRTUAL = ("docker", "br-", "veth", "vir", "vmnet", "vmware", "vbox", "hyper-v")


def reachable_urls(host: str, port: int) -> list[str]:
    """For a server that listens there, the likeliest first. Empty if it is on loopback, or there is no network."""
    if host not in EVERY_INTERFACE:
        return [] if is_loopback(host) else [url_of(host, port)]
    names = _adapter_names()

    def unlikeliness(address: IPv4Address) -> tuple[bool, bool]:
        return names[address].startswith(_VIRTUAL) or _is_vpn(names[address]), not address.is_private

    return [url_of(str(address), port) for address in sorted(names, key=unlikeliness)]


def vpn_is_on() -> bool:
    return any(map(_is_vpn, _adapter_names().values()))


def _is_vpn(adapter_name: str) -> bool:
    return adapter_name.startswith(_VPNS) or "vpn" in adapter_name or "anyconnect" in adapter_name


def _adapter_names() -> dict[IPv4Address, str]:
    """For each address that another device could use."""
    found = {
        IPv4Address(address.ip): adapter.nice_name.lower()
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    }
    return {address: name for address, name in found.items() if not (address.is_loopback or address.is_link_local)}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


def faces_network(host: str) -> bool:
    """Whether other devices could reach a server that listens there."""
    return host in EVERY_INTERFACE or not is_loopback(host)


def url_of(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}"
