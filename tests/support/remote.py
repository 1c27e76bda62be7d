"""Real servers dressed as an app, so that Visitor, Teacher and Student can use them over HTTP."""

import itertools
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection

from werkzeug import Request, Response
from werkzeug.test import Client

MOST_TRIES = 5


class Remote:
    """Each request goes to the next of these loopback ports. `tls` is an SSL context, for https."""

    def __init__(self, *ports, tls=None):
        self._ports, self._tls = ports, tls

    def test_client(self):
        """Each browser takes its own turns, so that its requests alternate whatever the others do."""
        turns = itertools.cycle(self._ports)

        @Request.application
        def relay(request):
            port = next(turns)
            for _ in range(MOST_TRIES):  # A starved machine sheds requests, and a person would try again.
                reply = self._forward(request, port)
                if reply.status_code != 503 or b"very busy" not in reply.data:
                    break
            return reply

        relay.test_client = self.test_client
        return Client(relay)

    def _forward(self, request, port):
        kind, options = (HTTPSConnection, {"context": self._tls}) if self._tls else (HTTPConnection, {})
        headers = {name: value for name, value in request.headers if name != "Host"}
        with closing(kind("127.0.0.1", port, timeout=60, **options)) as connection:
            connection.request(request.method, request.full_path.rstrip("?"), request.get_data(), headers)
            reply = connection.getresponse()
            return Response(reply.read(), reply.status, reply.getheaders())
