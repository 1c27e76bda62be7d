"""Runs axe at WCAG 2.2 AA, in light and dark. It is slow, so it is spared whatever has the shape of something sound."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import DESKTOP, PHONE

_HELPERS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_EVERY_RULE = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
_COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
_sound_shapes = set()
"""Of all the elements that have passed in this process. See `shapesOf` in axe.js."""


class Auditor:
    def __init__(self, tab):
        self._tab = tab
        tab.evaluate(f"() => {{ {AXE_SCRIPT}\n{_HELPERS} }}")

    def faults_in(self, html):
        """Puts that page in the tab, unfolded and without its scripts. The tab must be on the site."""
        is_projector = self._tab.evaluate("(html) => audit.show(html)", html)
        self._tab.set_viewport_size(DESKTOP if is_projector else PHONE)
        return self.faults()

    def faults(self):
        """Of the page as it stands."""
        new_shapes = set(self._tab.evaluate("audit.shapes().join(' ')").split()) - _sound_shapes
        if not new_shapes:
            return []
        faults = []
        for theme, rules in (("light", _EVERY_RULE), ("dark", _COLOUR_RULES)):
            self._tab.emulate_media(color_scheme=theme)
            found = self._tab.evaluate("(given) => audit.run(...given)", [rules, " ".join(new_shapes)])
            faults += [f"{theme}: {fault}" for fault in found]
        self._tab.emulate_media(color_scheme="light")
        if not faults:
            _sound_shapes.update(new_shapes)
        return faults
