/* The browser's side of axe.py. */
const TELLING_ATTRIBUTES = /^(class|role|type|tabindex|aria-(pressed|current|hidden))$/;
const TYPED_IN = "input:not([type=radio], [type=checkbox], [type=range], [type=file]), select, textarea";

const hashOf = (text) => [...text].reduce((hash, letter) => (hash * 131 + letter.codePointAt(0)) % 2 ** 45, 0);

/* An element's shape is all that a rule could turn on, but its words: its markup, its neighbour's, and its parent's shape. */
function shapesOf() {
  const shapes = new Map();
  const sheets = [...document.styleSheets].map((sheet) => sheet.href);
  for (const element of [document.documentElement, document.body, ...document.body.querySelectorAll("*")]) {
    const attributes = [...element.attributes].map(({ name, value }) => (TELLING_ATTRIBUTES.test(name) ? name + value : name));
    const state = [element.checkVisibility(), !element.textContent.trim(), element.scrollWidth > element.clientWidth];
    const context = [shapes.get(element.parentElement) ?? sheets, element.previousElementSibling?.localName];
    shapes.set(element, String(hashOf([element.localName, attributes, state, context].join())));
  }
  return shapes;
}

/* The largest parts of the page in which nothing is new. Of many alike, such as a table's rows, only the first is new. */
function partsToSpare(shapes, newShapes) {
  const holdsNews = new Set();
  for (const [element, shape] of shapes) {
    if (!newShapes.delete(shape)) continue;
    for (let holder = element; holder; holder = holder.parentElement) holdsNews.add(holder);
  }
  const isSpared = (element) => !holdsNews.has(element) && holdsNews.has(element.parentElement) && element !== document.body;
  // Each heading is judged by the one before it.
  const levels = "h1, h2, h3, h4";
  return [...shapes.keys()].filter((element) => isSpared(element) && !element.matches(levels));
}

const zoomsOnFocus = (field) => field.checkVisibility() && parseFloat(getComputedStyle(field).fontSize) < 16;

let shapes;
window.audit = {
  async show(html) {
    const page = new DOMParser().parseFromString(html, "text/html").documentElement;
    page.classList.add("js");
    for (const fold of page.querySelectorAll("details")) fold.open = true;
    for (const frame of page.querySelectorAll("iframe")) frame.removeAttribute("src");
    for (const unused of page.querySelectorAll("noscript")) unused.remove();
    const loads = [...page.querySelectorAll("link[rel=stylesheet]")].map(
      (link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })),
    );
    document.documentElement.replaceWith(page);
    await Promise.all(loads);
    scrollTo(0, 0);
    return page.matches(".wall");
  },

  shapes() {
    shapes = shapesOf();
    return [...new Set(shapes.values())];
  },

  async run(runOnly, newShapes) {
    const exclude = partsToSpare(shapes, new Set(newShapes.split(" ")));
    const { violations } = await axe.run({ exclude }, { runOnly, resultTypes: ["violations"], iframes: false, preload: false });
    const smallFields = runOnly.type === "tag" ? [...document.querySelectorAll(TYPED_IN)].filter(zoomsOnFocus) : [];
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`)),
      ...smallFields.map((field) => `an iPhone zooms in on ${field.name || field.id}, whose text is under 16 px`),
    ];
  },
};
