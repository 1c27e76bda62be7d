"""A teacher who makes plans through the editor's forms."""

import json
import re
from html import unescape
from io import BytesIO

from engine.games import GAMES
from tests.support.classroom import Teacher
from tests.support.web import Page

LESSON_STEP = GAMES["dice"].lesson[1]
EVERY_TYPE = {
    "note": {"title": "Welcome", "question": "What is a fair price?", "notes": "Wait for quiet."},
    "lesson": {"game": "dice", "fields_for": "dice", "page": LESSON_STEP.slug},
    "lab": {"title": "Luck", "address": "http://old-laptop:5000/lab/dice/simulate?rolls=3&rounds=1000"},
    "choice": {"prompt": "Which is likelier?", "choices": "A six\nAn odd face", "answer": "b"},
    "ask": {"title": "A vote"},
}


class Planner(Teacher):
    def tab(self):
        return self.get(f"{self.url}/plan")

    def begin(self, source=""):
        """An empty plan, or a copy of the one with that key."""
        self.get(f"{self.url}/plan/paper/{source}" if source else f"{self.url}/plan")
        self.editor_url = self.press("source", source).response.request.path
        self.plan_key = self.editor_url.rpartition("/")[2]
        return self

    def editor(self):
        return self.get(self.editor_url)

    def filled(self):
        """The page's first form, as a browser would send it."""
        form = self.page.form()
        areas = re.findall(r'<textarea [^>]*?name="(\w+)"[^>]*>(.*?)</textarea>', self.page.html, re.DOTALL)
        form.fields |= {name: unescape(text) for name, text in areas}
        for name, first in re.findall(r'<select [^>]*?name="(\w+)"[^>]*>\s*<option value="([^"]*)"', self.page.html):
            form.fields.setdefault(name, first)
        return form

    def new_step(self, kind):
        self.submit(next(form for form in self.editor().forms if form.method == "get"), type=kind)
        return self.filled()

    def add(self, kind, **fields):
        return self.submit(self.new_step(kind), **fields)

    def open_step(self, number):
        self.get([link for link in self.editor().attributes("href") if "/step/" in link][number - 1])
        return self.filled()

    def remove_step(self, number):
        self.open_step(number)
        return self.press("remove", self.page.form("remove").values("remove")[0])

    def download(self, plan_key=None):
        return self.client.get(f"{self.url}/plan/file/{plan_key or self.plan_key}")

    def saved(self):
        return json.loads(self.download().data)

    def titles(self):
        return [step["title"] for step in self.saved()["steps"]]

    def load(self, content):
        form = next(form for form in self.tab().forms if "file" in form.fields)
        sent = form.fields | {"file": (BytesIO(content), "plan.json")}
        self.page = Page(self.client.post(form.url, data=sent, follow_redirects=True))
        self.editor_url = self.page.response.request.path
        self.plan_key = self.editor_url.rpartition("/")[2]
        return self.page

    def next_step(self):
        return self.submit(self.look().form("plan_step"))

    def with_every_type(self):
        self.begin()
        for kind, fields in EVERY_TYPE.items():
            assert self.add(kind, **fields).status == 200, self.page.text
        self.use_plan(self.plan_key)
        return self
