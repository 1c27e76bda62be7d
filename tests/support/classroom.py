"""A teacher and their students, using the site through its forms."""

import csv
from urllib.parse import urlsplit

from tests.support.web import Visitor

HTMX = {"HX-Request": "true"}


class Student(Visitor):
    def join(self, code, name="", root=""):
        self.get(f"{root}/join")
        self.url = self.submit(code=code, name=name).response.request.path
        return self

    def look(self):
        return self.get(self.url)

    def poll(self):
        """As the page does by itself. True if there was news."""
        response = self.client.get(self.page.attributes("hx-get")[-1], headers=HTMX)
        return response.status_code == 200 and bool(self.look())

    def play_on(self, choice=0):
        """Every step that is open to this student now."""
        self.look()
        while self.page.forms and self.page.form().buttons:
            self.move(choice)
        return self.page


class Teacher(Visitor):
    def open_class(self, root=""):
        self.get(f"{root}/teach")
        return self._arrive(self.submit())

    def rehearse(self, **fields):
        """From the page that is open."""
        form = self.page.form("key")
        return self._arrive(self.submit(form, key=form.values("key")[0], **fields))

    def _arrive(self, page):
        self.url, self.code = page.response.request.path, page.attributes("data-join-code")[0]
        self.screen_url = urlsplit(page.link("/screen/")).path
        return self

    def look(self):
        return self.get(self.url)

    def enrol(self, *names):
        return [Student(self.client.application).join(self.code, name) for name in names]

    def start(self, activity, game, **fields):
        self.get(f"{self.url}/start/{activity}/{game}")
        return self.submit(**fields)

    def do(self, command):
        self.look()
        return self.press("command", command)

    def set(self, name, value="on"):
        if not any(form.values(name) for form in self.look().forms):
            self.class_tab()
        self.press(name, value)
        return self.look()

    def class_tab(self):
        return self.get(f"{self.url}/class")

    def rename(self, name):
        return self.submit(self.class_tab().form("name"), name=name)

    def list_link(self):
        """The path of the private link to all of this browser's classes."""
        if 'name="make"' in self.get("/teach").html:
            self.press("make", "link")
        return next(urlsplit(value).path for value in self.page.attributes("value") if "/teach/all/" in value)

    def use_plan(self, plan):
        self.get(f"{self.url}/plan")
        return self.press("plan", plan)

    def screen(self):
        return Visitor(self.client.application).get(self.screen_url)

    def student_page(self, name):
        row = next(row for row in self.look().html.split("<tr>") if f">{name}</bdi>" in row and "/student/" in row)
        return self.get(row.split('href="')[1].split('"')[0])

    def export(self, name="decisions"):
        return list(csv.DictReader(self.client.get(f"{self.url}/{name}.csv").text.lstrip("\ufeff").splitlines()))
