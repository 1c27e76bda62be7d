"""Static files, fingerprinted so that they can be cached for good, and compression for everything."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, abort, request
from isal import isal_zlib
from werkzeug.http import parse_accept_header

from server.runtime.context import this_request
from server.web.links import script_root
from server.web.pace import quick

HTMX_INTEGRITY = "sha384-0895/pl2MU10Hqc6jd4RvrthNlDiE9U1tWmX7WRESftEDRosgxNsQG/Ze9YMRzHq"
SMALLEST_TO_COMPRESS = 1000
GZIP_FORMAT = 16 + isal_zlib.MAX_WBITS
# Not from `mimetypes`, which on Windows trusts a registry that often calls JavaScript plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# What every page needs comes in one request of each type.
_BUNDLES = {
    "site.css": ("base.css", "parts.css", "moments.css", "languages.css"),
    "site.js": ("app.js", "announce.js", "mute.js", "language.js"),
}
_COMMENT_LINES = re.compile(rb"^ *(//[^\n]*|/\*((?!\*/).)*\*/\r?)\n", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Asset:
    mimetype: str
    body: bytes
    zipped: bytes
    version: str

    @staticmethod
    def of(name: str, body: bytes) -> "Asset":
        return Asset(
            _TYPES[Path(name).suffix], body, gzip.compress(body, mtime=0), hashlib.sha256(body).hexdigest()[:10]
        )


def serve_assets(app: Flask) -> None:
    folder = Path(app.root_path, "static")
    bodies = {
        path.relative_to(folder).as_posix(): _COMMENT_LINES.sub(b"", path.read_bytes())
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }
    bodies |= {name: b"".join(bodies[part] for part in parts) for name, parts in _BUNDLES.items()}
    bodies["htmx.min.js"] = files("js_lib_htmx").joinpath("static/htmx/htmx.min.js").read_bytes()
    assets = {name: Asset.of(name, body) for name, body in bodies.items()}

    @app.get("/static/<path:name>")
    @quick
    def static(name: str) -> Response:
        asset = assets.get(name) or abort(404)
        lasting = request.args.get("v") == asset.version
        headers = {"Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache"}
        if _accepts_gzip():
            headers["Content-Encoding"] = "gzip"
        response = Response(asset.zipped if _accepts_gzip() else asset.body, headers=headers, mimetype=asset.mimetype)
        response.vary.add("Accept-Encoding")
        return response

    def asset_url(name: str) -> str:
        return f"{script_root()}/static/{name}?v={assets[name].version}"

    app.jinja_env.globals.update(asset_url=asset_url, assets=assets, htmx_integrity=HTMX_INTEGRITY)
    app.after_request(_compress)


def _accepts_gzip() -> bool:
    return _allows_gzip(this_request().environ.get("HTTP_ACCEPT_ENCODING", ""))


@lru_cache(maxsize=32)
def _allows_gzip(header: str) -> bool:
    return bool(parse_accept_header(header)["gzip"])


def _compress(response: Response) -> Response:
    if response.direct_passthrough:  # A file that is being sent cannot be read here too.
        return response
    if (response.content_length or 0) >= SMALLEST_TO_COMPRESS and not response.content_encoding and _accepts_gzip():
        # isal packs as tightly as zlib at its quickest, in under half the time.
        response.set_data(isal_zlib.compress(response.get_data(), wbits=GZIP_FORMAT))
        response.headers.add("Content-Encoding", "gzip")
    return response
