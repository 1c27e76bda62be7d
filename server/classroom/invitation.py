"""What a class is shown in order to join: the address, the code and a QR code."""

from dataclasses import dataclass

from markupsafe import Markup

from engine.core.messages import say
from server.storage.classrooms import Classroom
from server.web.links import public_roots, public_url
from server.web.qr import qr_code
from server.web.security import keyed_hash


@dataclass(frozen=True)
class Invitation:
    """With no `roots`, no phone can reach this server, and there is no address or QR code to show."""

    code: str
    roots: list[str]
    root: str = ""
    link: str = ""

    @property
    def address(self) -> str:
        return f"{self.root}/join".removeprefix("http://")

    @property
    def is_long(self) -> bool:
        """Whether the address needs smaller type to stand beside the QR code."""
        return len(self.address) > len("192.168.100.200:8000/join")

    @property
    def qr(self) -> Markup:
        return qr_code(self.link, say("QR code to join the class"))

    @property
    def alternatives(self) -> list[tuple[str, str]]:
        """Each root and how it reads, where there is a choice."""
        return [(root, root.removeprefix("http://")) for root in self.roots] if len(self.roots) > 1 else []


def invitation(classroom: Classroom) -> Invitation:
    roots = public_roots()
    if not roots:
        return Invitation(classroom.code, roots)
    root = classroom.address if classroom.address in roots else roots[0]
    return Invitation(
        classroom.code,
        roots,
        root,
        public_url("join.form", root, code=classroom.code, scanned=scan_proof(classroom.code)),
    )


def scan_proof(code: str) -> str:
    """Shows that a code came from the QR code, and so is no guess."""
    return keyed_hash(f"scanned {code}")[:8]
