import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from werkzeug import Client, Request, Response

from server.runtime.worker import Worker


def test_a_slow_request_does_not_keep_the_others_waiting(monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    begun, released = threading.Event(), threading.Event()

    @Request.application
    def app(request):
        if request.path == "/slow":
            begun.set()
            return Response(str(released.wait(30)))
        released.set()
        return Response(iter(["in ", "pieces"]))

    worker = Worker(app, abreast=1)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(Client(worker).get, "/slow")
        begun.wait()
        assert Client(worker).get("/quick").text == "in pieces"
        assert slow.result().text == "True"
