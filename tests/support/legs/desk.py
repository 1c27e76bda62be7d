"""The controls of the server's own computer, with the test in the place of the main process."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from server.runtime import network
from server.runtime.desk import Desk, Order, Phones
from tests.support.web import Visitor

ADAPTERS = {"lo": "127.0.0.1", "wlan0": "192.168.100.200", "eth0": "10.0.0.7"}
PHONE = {"REMOTE_ADDR": "192.168.100.31"}


def on_network(addresses):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    return patch.object(network.ifaddr, "get_adapters", lambda: adapters)


def give_desk(app):
    """Returns the list to which each order is added."""
    orders = []

    def obey(order):
        orders.append(order)
        desk.report(Phones.LET_IN if order is Order.LET_PHONES_IN else Phones.SHUT_OUT)

    desk = Desk(obey, Phones.SHUT_OUT)
    settings = replace(app.extensions["settings"], public_url="", listening=("127.0.0.1", 8000))
    app.extensions.update(desk=desk, settings=settings)
    return orders


def order(visitor, name):
    return visitor.submit(next(form for form in visitor.page.forms if form.url == f"/desk/{name}"))


def own_computer(app):
    teacher = Visitor(app)
    with patch.dict(app.extensions), on_network(ADAPTERS):
        give_desk(app)
        yield "phones shut out", teacher.get("/teach")
        yield "phones let in", order(teacher, "let-phones-join")
        check = teacher.get("/desk/check").response.request.full_path
        yield "no phone yet", teacher.get("/desk/check?since=1")
        yield "the phone", Visitor(app).get("/hello", base_url="http://10.0.0.7:8000", environ_overrides=PHONE)
        yield "a phone came", teacher.get(check)
        yield "quit?", teacher.get("/desk/quit")
        yield "stopped", teacher.submit()
