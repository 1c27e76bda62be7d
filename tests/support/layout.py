"""Shows pages at each awkward size, in a wide font, and says what overflows or breaks across a line.

Each page is loaded once, into a frame that runs no scripts, so that it stays in its state and is quick to resize.
"""

from pathlib import Path
from typing import NamedTuple

FIND_FAULTS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").strip()
WIDE_FONT = '<style>body { font-family: "DejaVu Sans", Verdana, sans-serif !important; }</style>'
# Only some browsers have a dictionary to hyphenate by, and a page has to fit in the others too.
NO_HYPHENS = "<style>* { hyphens: manual !important; }</style>"
LOAD_FRAMES = """(pages) => {
    document.body.replaceChildren();
    document.body.style.visibility = "hidden";
    return Promise.all(pages.map((srcdoc) => new Promise((onload) => document.body.append(
        Object.assign(document.createElement("iframe"), { srcdoc, onload, sandbox: "allow-same-origin" })
    )))).then(() => null);
}"""
INSPECT_FRAMES = f"""([width, height, isProjector]) => [...document.querySelectorAll("iframe")].map((frame) => {{
    Object.assign(frame, {{ width, height, style: "border: 0" }});
    return ({FIND_FAULTS})(frame.contentDocument, isProjector);
}})"""


class Screen(NamedTuple):
    width: int
    height: int
    default_font: int = 16

    def __str__(self):
        return f"{self.width}×{self.height} with a {self.default_font} px font"


PROJECTOR = Screen(1280, 720)
SCREENS = [Screen(360, 640, default_font=32), Screen(320, 568), Screen(360, 640), PROJECTOR]


def _dressed(html):
    """In the wide font, with everything unfolded, and with the controls that scripts would show."""
    html = html.replace("</head>", f"{WIDE_FONT}{NO_HYPHENS}</head>").replace("<details", "<details open")
    return html.replace(' class="', ' class="js ', 1)


def layout_faults(tab, pages):
    """`tab` is on the site, and bypasses its CSP. `pages` are `(label, html)`. Yields `(label, screen, fault)`."""
    devtools = tab.context.new_cdp_session(tab)
    tab.evaluate(LOAD_FRAMES, [_dressed(html) for _, html in pages])
    for screen in SCREENS:
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": screen.default_font}})
        found = tab.evaluate(INSPECT_FRAMES, [screen.width, screen.height, screen == PROJECTOR])
        for (label, _), faults in zip(pages, found, strict=True):
            yield from ((label, screen, fault) for fault in faults)
