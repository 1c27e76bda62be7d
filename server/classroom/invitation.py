"""What a class is shown in order to join: the address, the code and a QR code."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from markupsafe import Markup

from engine.core.messages import say
from server.storage.classrooms import Classroom
from server.web.languages import shown
from server.web.links import public_roots, public_url
from server.web.security import keyed_hash

QUIET_ZONE = 4  # The blank margin, in modules, that the QR standard asks for.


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
    def qr(self) -> Markup:
        label = shown(say("QR code to join the class"))
        return _qr(self.link).replace(Markup("<svg"), Markup('<svg role="img" aria-label="{}"').format(label), 1)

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


@lru_cache(maxsize=64)
def _qr(link: str) -> Markup:
    picture = segno.make_qr(link, error="m").svg_inline(
        omitsize=True, svgclass="qr", lineclass=None, light="#fff", border=QUIET_ZONE
    )
    return Markup(picture)
