"""Junk to type, and a sender that checks what every reply to it must satisfy."""

import os
import traceback
from random import Random
from urllib.parse import quote_from_bytes

from werkzeug.test import EnvironBuilder, run_wsgi_app
from werkzeug.wrappers import Response

from tests.support.records import all_records, changed_tables, put_back

SEED = os.environ.get("JUNK_SEED", "1")
DEPTH = int(os.environ.get("JUNK_DEPTH", "1"))
"""A longer hunt: JUNK_SEED=7 JUNK_DEPTH=20 pytest tests/faults -k junk"""

MANNERS = ({}, {"HX-Request": "true"})

NUMBERS = (
    *("0", "-0", "-1", "1", "2", "3", "7", "99", "100", "101", "1000", "0.5", "1.0", "2147483648", str(2**63)),
    *("1e99", "1e-99", "1e999", "0e99", "-1e-99", "1e-400", "nan", "NaN", "inf", "-inf", "Infinity", "0x10", "1_0"),
    *("1/0", "²", "①", "٣", "９", "50%", "$", ".", ",", "-", "+", "1,2,3", "0." + "9" * 20),
    "9" * 39,
    "9" * 5000,
    "0." + "0" * 30 + "1",
)
TEXTS = (
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\ud800",
        "\udcff",
        "\r\nSet-Cookie: x=1",
        "\u202e\u200b",
        "é" * 41,
        "İßﬃ",
        "😀",
        "\ufffd",
    ),
    *("<script>junk()</script>", '"><junk onx="', "' OR 1=1 --", "{{7*7}}", "%s%n{0}", "%", "%00", "../../x", "\\"),
    *("None", "null", "true", "[]", "{}", "=1+1", "__class__", "//", "a=b&c", "#", "?"),
    *("x" * 10_000, "[" * 3000, "1," * 3000, "keep," * 1000, "a" + "\u0301" * 3000, "\ufdfa" * 190),
)


def junk(random, like=""):
    """Plain junk, or a real value that is slightly wrong, which gets further in."""
    piece = random.choice(random.choice((NUMBERS, TEXTS)))
    if not like or random.random() < 0.6:
        return piece
    cut = random.randrange(len(like) + 1)
    stem = like.rstrip("0123456789.")
    return random.choice((like[:cut], like[:cut] + piece + like[cut:], stem + piece, like.upper(), f"{like}-" * 50))


def escaped(text):
    """A lone surrogate goes as the invalid UTF-8 that it would be."""
    return quote_from_bytes(text.encode(errors="surrogatepass"), safe="")


def encoded(pairs):
    return "&".join(f"{escaped(name)}={escaped(value)}" for name, value in pairs)


class Sender:
    """Undoes whatever a request changed, so that the next one meets the same position. Collects the faults."""

    def __init__(self, app):
        self.app, self.database, self.faults, self.statuses = app, app.extensions["database"], {}, set()
        self._watcher = self.database.engine.raw_connection()
        self._watcher.detach()
        self._mark = None
        self._chance = Random(SEED)
        self.settle()

    def close(self):
        self._watcher.close()

    def settle(self):
        """The present state is the one to come back to."""
        if self._was_written():
            self.records = all_records(self.database)

    def _was_written(self):
        """Since this was last asked. The database itself tells, which is far quicker than reading every table."""
        cursor = self._watcher.cursor()
        cursor.execute("PRAGMA data_version" if self.database.is_sqlite else "SELECT pg_current_snapshot()::text")
        before, self._mark = self._mark, cursor.fetchall()
        self._watcher.rollback()
        return self._mark != before

    def send(self, person, method, url, body=None, headers=None, then=()):
        """If it changed anything, the pages in `then` must still open.

        It goes plain and as htmx. That makes no difference to a database, so on PostgreSQL one way is drawn.
        """
        refused, asked = False, f"{method} {url[:300]} {str(body)[:400]} {str(headers)[:300]}"
        manners = MANNERS if self.database.is_sqlite else [self._chance.choice(MANNERS)]
        for manner in manners:
            sent = {"Content-Type": "application/x-www-form-urlencoded"} | manner | (headers or {})
            status = self._open(person, asked, url, method=method, data=body, headers=sent)
            refused = refused or status >= 400  # For htmx a refused form comes back as a 200.
            if self._was_written() and (changed := changed_tables(self.records, all_records(self.database))):
                if refused or method != "POST":
                    self.faults.setdefault(f"{status}, yet it changed {changed}", asked)
                for reader, page in then if manner is manners[0] else ():
                    self._open(reader, f"GET {page} after {asked}", page)
                put_back(self.database, self.records, changed)
                self._was_written()

    def _open(self, person, asked, url, headers=None, **request):
        self.app.extensions.pop("limits", None)  # Or junk would only ever meet a rate limit.
        environ = EnvironBuilder(url, **request).get_environ()
        if cookie := person and person.client.get_cookie("oddsmith"):
            environ["HTTP_COOKIE"] = f"oddsmith={cookie.value}"
        # Set directly, since the test client would turn down some of what a socket lets through.
        for name, value in (headers or {}).items():
            key = name.upper().replace("-", "_")
            environ[key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"] = value
        try:
            response = Response(*run_wsgi_app(self.app, environ, buffered=True))
            body = response.get_data()
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            self.faults.setdefault(f"{type(error).__name__} at {place.filename}:{place.lineno}", f"{error}: {asked}")
            return 500
        self.statuses.add(response.status_code)
        if response.status_code >= 500 or b"Traceback" in body:
            self.faults.setdefault(f"{response.status_code} from {url.partition('?')[0][:40]}", asked)
        if response.mimetype == "text/html" and (b"<script>junk" in body or b"<junk" in body):
            self.faults.setdefault("Text became markup", asked)
        return response.status_code

    def assert_no_faults(self):
        assert not self.faults, "\n".join(ascii(f"{fault}: {asked}"[:1200]) for fault, asked in self.faults.items())
