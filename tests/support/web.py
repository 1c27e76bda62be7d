"""A player who uses the site through its forms, as a browser without JavaScript would."""

import re
from html import unescape
from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._open, self._select = [], False, None

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if tag == "form":
            self._open = True
            self.forms.append(Form(attributes.get("action"), attributes.get("method", "get")))
        elif not self._open:
            return
        elif tag == "input" and "name" in attributes:
            if attributes.get("type") not in ("radio", "checkbox") or "checked" in attributes:
                self.forms[-1].fields[attributes["name"]] = attributes.get("value") or ""
        elif tag == "select":
            self._select = attributes.get("name")
        elif tag == "option" and "selected" in attributes and "value" in attributes:
            self.forms[-1].fields[self._select] = attributes["value"]
        elif tag == "button":
            self.forms[-1].buttons.append((attributes.get("name"), attributes.get("value")))

    def handle_endtag(self, tag):
        self._open = self._open and tag != "form"


class Form:
    def __init__(self, url, method):
        self.url, self.method, self.fields, self.buttons = url, method, {}, []

    def values(self, name):
        return [value for button, value in self.buttons if button == name]


class Page:
    def __init__(self, response):
        self.response, self.status, self.html = response, response.status_code, response.text
        parser = _Forms()
        parser.feed(self.html)
        self.forms = parser.forms

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", "", self.html)).split())

    @property
    def words(self):
        """The text with a space at every tag, which keeps a table's cells apart."""
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.html)).split())

    @property
    def grades(self):
        return self.attributes("data-grade")

    def attributes(self, name):
        return [unescape(value) for value in re.findall(rf'\s{name}="([^"]*)"', self.html)]

    def link(self, part):
        """The first link whose address contains `part`."""
        return next(url for url in self.attributes("href") if part in url)

    def form(self, name=None, value=None):
        """The first form, or the first with a field or button of that name and value."""
        for form in self.forms:
            pairs = [*form.fields.items(), *form.buttons]
            if name is None or any(key == name and value in (None, given) for key, given in pairs):
                return form
        raise AssertionError(f"No form has {name}={value} in: {self.text}")


class Visitor:
    """Keeps its cookie and the last page. `app` may be swapped for another, as after a restart."""

    def __init__(self, app):
        self.client, self.page = app.test_client(), None

    def move_to(self, app):
        self.client.application = app

    def get(self, url, **options):
        self.page = Page(self.client.get(url, follow_redirects=True, **options))
        return self.page

    def submit(self, form=None, htmx=False, **fields):
        form = form or self.page.form()
        sent = {"data" if form.method == "post" else "query_string": form.fields | fields}
        headers = {"HX-Request": "true"} if htmx else {}
        self.page = Page(self.client.open(form.url, method=form.method, headers=headers, follow_redirects=True, **sent))
        return self.page

    def press(self, name, value, **fields):
        """Submit the form that has this button."""
        return self.submit(self.page.form(name, value), **{name: value}, **fields)

    @property
    def to_move(self):
        form = self.page.form() if self.page.forms else Form("", "")
        return bool(form.values("action")) or "action" in form.fields

    def move(self, choice=0):
        """Press the button of that rank, or bet half of the pot, or send the form as it is."""
        form = self.page.form()
        if actions := form.values("action"):
            return self.submit(action=actions[choice % len(actions)])
        if form.fields.get("action") == "" and (pots := self.page.attributes("data-pot")):
            return self.submit(action=str((int(pots[0]) + 1) // 2))
        return self.submit()

    def reach_decision(self, url):
        self.get(url)
        while not self.to_move:
            self.submit()
        return self.page

    def finish_round(self, choice=0):
        while self.to_move:
            self.move(choice)
        return self.page

    @property
    def player_id(self):
        with self.client.session_transaction() as session:
            return session["player"]
