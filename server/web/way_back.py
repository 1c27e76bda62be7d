"""The way back from a side page, such as a question or the fairness check, to the page that led there."""

import re
from dataclasses import dataclass

from flask import request

from engine.core.setup import Setup
from server.runtime.context import this_request
from server.web.links import setup_url

_OWN_PAGE = re.compile(r"/\w[\w/-]*(\?[!-~]*)?", re.ASCII)


@dataclass(frozen=True)
class WayBack:
    """`path` is the page that was left. Only a page of this site will do."""

    path: str

    @staticmethod
    def read() -> "WayBack":
        typed = request.args.get("back", "")
        return WayBack(typed if _OWN_PAGE.fullmatch(typed) else "")

    @staticmethod
    def here() -> "WayBack":
        return WayBack(this_request().full_path.removesuffix("?"))

    def url(self, setup: Setup) -> str:
        return request.script_root + self.path if self.path else setup_url("play.table", setup)

    @property
    def to_class(self) -> bool:
        return self.path.startswith("/class/")

    @property
    def classroom_id(self) -> str:
        """Empty unless it leads to a class."""
        return self.path.partition("?")[0].split("/")[2] if self.to_class else ""

    @property
    def to_run(self) -> bool:
        return self.path.startswith("/run/")
