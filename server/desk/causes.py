"""Why a phone may not reach this computer, and what to do, the likeliest first."""

from typing import NamedTuple

from engine.core.messages import say


class Cause(NamedTuple):
    title: str
    fix: str


_FIREWALL_FIXES = {
    "win32": say(
        "In Windows Security, open Firewall & network protection, then Allow an app through firewall. Tick Private and "
        "Public beside Oddsmith or Python. Without an administrator's password, ask your IT staff."
    ),
    "darwin": say(
        "In System Settings, open Network, Firewall, then Options. Allow incoming connections for Oddsmith or Python."
    ),
}
_MOBILE_DATA = Cause(
    say("The phone is on another network"), say("Turn off its mobile data, and put it on this computer's Wi-Fi.")
)
_ISOLATION = Cause(
    say("The Wi-Fi keeps devices apart"),
    say("Guest and school networks often do. Put both devices on another network, or ask your IT staff."),
)
_VPN = Cause(say("A VPN is in the way"), say("Turn off any VPN, on this computer and on the phone."))
_WRONG_ADDRESS = Cause(
    say("This is the wrong address"), say("This computer has several. Choose another under the QR code.")
)


def likely_causes(platform: str, port: str, several_addresses: bool, vpn_seen: bool) -> list[Cause]:
    """Windows has its firewall on unless told otherwise. macOS and most Linux desktops have theirs off."""
    open_port = say("Allow incoming connections to TCP port {port}, or ask your IT staff to.", port=port)
    firewall = Cause(say("This computer's firewall blocks phones"), _FIREWALL_FIXES.get(platform, open_port))
    causes = [firewall, _ISOLATION, _MOBILE_DATA] if platform == "win32" else [_ISOLATION, _MOBILE_DATA, firewall]
    if several_addresses:
        causes.insert(1, _WRONG_ADDRESS)
    return [_VPN, *causes] if vpn_seen else [*causes, _VPN]
