"""The Students tab, seat cards and merging."""

import io
import re

from tests.support.classroom import Student, Teacher

AWKWARD = f"Name,ID\nChristopher,007\n{'W' * 45},{'8' * 30}\nBo,1E+10\nChristopher,009\nZoë,010"


class RosterTeacher(Teacher):
    def preview(self, roster):
        """Text is pasted, and bytes are uploaded."""
        self.get(f"{self.url}/roster")
        return self.submit(
            **{"file": (io.BytesIO(roster), "class.csv")} if isinstance(roster, bytes) else {"roster": roster}
        )

    def load(self, roster):
        assert self.preview(roster).status == 200, self.page.text
        return self.submit()

    def cards(self):
        """Each card's code, by name."""
        self.get(f"{self.url}/roster")
        self.press("cards", "1")
        found = re.findall(r'data-card-code="(\w+)">\s*<p class="holder"><b><bdi[^>]*>([^<]*)', self.page.html)
        return {name: code for code, name in found}

    def open_student(self, name):
        row = next(row for row in self.get(f"{self.url}/roster").html.split("<tr>")[1:] if f">{name}</bdi>" in row)
        return self.get(row.split('href="')[1].split('"')[0])

    def merge(self, kept, other):
        other_id = self.open_student(other).response.request.path.rsplit("/")[-1]
        self.submit(self.open_student(kept).form("keep"), other=other_id)
        return self.submit()


def roster(app):
    teacher = RosterTeacher(app).open_class()
    yield "a refused roster", teacher.preview(" ")
    yield "a preview", teacher.preview(AWKWARD)
    teacher.submit()
    yield "a roster's name, typed", Student(app).join(teacher.code, "zoe").page
    code = teacher.cards()["Christopher"]
    yield "seat cards", teacher.page
    yield "a scanned card", Student(app).get(f"/join?code={code}&scanned=1")
    yield "a student with a card", teacher.open_student("Christopher")
    yield "a likely double", teacher.get(f"{teacher.url}/roster")
    yield "merging", teacher.get(teacher.page.link("/merge"))
