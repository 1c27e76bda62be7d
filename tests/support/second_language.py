"""Renders each page twice: in English for the tour, which finds its way by English words, and in another language."""

from flask import Response, before_render_template, g, session

from server.web.languages import language, speak
from server.web.typesetting import typeset


class SecondLanguage:
    """Text that a route has already put into English, such as a date, stays so."""

    def __init__(self, app, other):
        self._other = other
        self._pages = []
        self._finish = app.process_response
        before_render_template.connect(self._render, app)
        app.process_response = self._keep

    def html(self, page):
        """That page in the other language, if a template made it."""
        number = page.response.headers.get("X-Second-Language")
        return page.html if number is None else self._pages[int(number)]

    def _render(self, _, template, context):
        first = language()
        before = dict(session)
        speak(self._other.with_currency(first.currency))
        html = typeset(Response(template.render(context))).get_data(as_text=True)
        speak(first)
        for key, value in before.items():  # Rendering takes the notice out of the session.
            session.setdefault(key, value)
        g.second_language = html

    def _keep(self, response):
        if "second_language" in g:
            response.headers["X-Second-Language"] = len(self._pages)
            self._pages.append(g.second_language)
        return self._finish(response)
