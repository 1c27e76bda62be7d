"""Friends at a table of their own, using the site through its forms."""

from tests.support.classroom import Student
from tests.support.web import Form


class Friend(Student):
    def open_table(self, rules):
        form = Form(f"/friends/{rules}", "post")
        page = self.submit(form, csrf_token=self.get("/join").form().fields["csrf_token"])
        self.url = page.response.request.path
        self.code = next(iter(page.attributes("data-join-code")), "")
        return self

    def arrive(self, url, name):
        self.url = url
        self.submit(self.look().form("name"), name=name)
        return self

    @property
    def may_start(self):
        return any("after" in form.fields for form in self.look().forms)

    def start(self):
        return self.submit(self.look().form("after"))

    def leave(self):
        return self.submit(next(form for form in self.look().forms if form.url.endswith("/leave")))

    def play_on(self, choice=0):
        """Every step of the match that is open to this friend now."""
        self.look()
        while "turn" in self.page.form().fields and self.page.form().buttons:
            self.move(choice)
        return self.page


def gather(app, rules, host_name, *names):
    """The host, and then those who came by the link."""
    host = Friend(app).open_table(rules)
    return [host.arrive(host.url, host_name), *(Friend(app).arrive(host.url, name) for name in names)]


def play_match(*friends):
    """Each in their own way, to the end. Returns the pages at which they had to wait, and then their last."""
    pages = []
    for _ in range(500):
        latest = [friend.play_on(choice) for choice, friend in enumerate(friends)]
        pages += latest
        if all(page.attributes("data-ending") for page in latest):
            return pages
    raise AssertionError(f"The match never ended: {pages[-1].text}")
