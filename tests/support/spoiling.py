"""Sends junk in each field that a page offers."""

import re
from urllib.parse import parse_qsl, urlsplit

from tests.support.junk import DEPTH, encoded, junk

CONTROL = re.compile(r'<(?:input|select|textarea|button)\b[^<>]*?\sname="([^"]+)"')


def requests_on(page):
    """(method, path, query, form) for each form, button, link and poll.

    A control that the form does not send as it stands, such as an unticked box or a text area, has the value None.
    """
    here = page.response.request.full_path
    for form, markup in zip(page.forms, re.split(r"<form\b", page.html)[1:], strict=True):
        address = urlsplit(form.url or here)
        controls = dict.fromkeys(CONTROL.findall(markup.partition("</form>")[0]))
        buttons = {name: value or "" for name, value in form.buttons if name}
        for button in buttons.items() or [None]:
            fields = controls | form.fields | dict([button] if button else [])
            if form.method == "post":
                yield "POST", address.path, dict(parse_qsl(address.query)), fields
            else:
                yield "GET", address.path, fields, {}
    for link in page.attributes("hx-post"):
        address = urlsplit(link)
        token = next((form.fields["csrf_token"] for form in page.forms if "csrf_token" in form.fields), "")
        yield "POST", address.path, dict(parse_qsl(address.query)), {"csrf_token": token}
    for link in (here, *page.attributes("href"), *page.attributes("hx-get")):
        address = urlsplit(link)
        if address.path.startswith("/") and address.query and not address.path.startswith("/static"):
            yield "GET", address.path, dict(parse_qsl(address.query)), {}


def spoil_page(sender, random, person, page, seen, then=()):
    """Each field in turn is junk, missing or repeated, while the rest stay real. `seen` has those already done."""
    then = [(person, page.response.request.full_path), *then]
    real = page.attributes("value")
    routes = sender.app.url_map.bind("")
    for method, path, query, form in requests_on(page):
        route = routes.match(path, method)[0]
        for part, name in [(one, name) for one in (query, form) for name in one]:
            if (mark := (route, part is form, re.sub(r"\d", "", name))) in seen:
                continue
            seen.add(mark)
            sender.settle()
            for _ in range(DEPTH * (1 if name == "csrf_token" else 2)):
                values = [junk(random, random.choice([part[name], *real[-20:]][: random.choice((1, 21))]))]
                values *= random.choice((1, 1, 1, 1, 1, 1, 0, 500 if len(values[0]) < 20 else 2))
                spoilt = [*((name, value) for value in values), *(pair for pair in _sent(part) if pair[0] != name)]
                in_query, in_form = (spoilt if one is part else _sent(one) for one in (query, form))
                sender.send(person, method, f"{path}?{encoded(in_query)}", encoded(in_form), then=then)


def _sent(fields):
    return [(name, value) for name, value in fields.items() if value is not None]
