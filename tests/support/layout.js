/* Lists what is wrong with the layout of a document at its present size. */
(document, isProjector) => {
  const SLACK = 1.5;
  /* Anything longer is a fingerprint, an address or a silly name, which has to break somewhere. */
  const LONGEST_WORD = 20;
  const FIGURE_OR_WORD = /[−+]?\$?\d(?:[\d,.]*\d)?%?(?![\p{L}\d])|[\p{L}\d]+(?:['’]\p{L}+)?/gu;
  /* The share of the page that is left for a line of text, between its margins. */
  const WIDEST_LINE = 0.9;
  const root = document.documentElement;
  const faults = new Set();

  const remembered = (find, known = new Map()) => (element) => {
    if (!known.has(element)) known.set(element, find(element));
    return known.get(element);
  };
  const style = remembered(getComputedStyle);
  const bounds = remembered((element) => element.getBoundingClientRect());
  const nearest = (test) => {
    const find = remembered((element) => (element === root || test(element) ? element : find(element.parentElement)));
    return find;
  };
  /* Firefox calls each label of a drawing inline. */
  const blockOf = nearest((element) => style(element).display !== "inline" || element.localName === "text");
  const clipOf = nearest((element) => style(element).overflowX !== "visible");
  const boxOf = nearest((element) => clipOf(element) === element || style(element).backgroundColor !== "rgba(0, 0, 0, 0)");
  const name = (element) =>
    element.localName + (element.id ? `#${element.id}` : [...element.classList].map((word) => `.${word}`).join(""));
  const place = (element) => `${name(element.parentElement ?? root)} > ${name(element)}`;
  const onlyHeard = (element) => style(element).clipPath === "inset(50%)";
  const cutsOnPurpose = (element) => style(element).overflowX === "auto" || style(element).textOverflow === "ellipsis";

  /* The visible text, a run for each block, so that a sign and its amount count as one across tags. */
  function runsOfText() {
    const runs = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node, run; (node = walker.nextNode()); ) {
      if (node.nodeType === Node.ELEMENT_NODE) {
        if (node.localName === "br" || blockOf(node) === node) run = null;
      } else if (!node.parentElement.closest(".unseen, .skip, option, textarea, title, desc") && !onlyHeard(node.parentElement)) {
        const block = blockOf(node.parentElement);
        if (run?.block !== block) runs.push((run = { block, text: "", pieces: [] }));
        run.pieces.push({ node, start: run.text.length });
        run.text += node.data;
      }
    }
    return runs;
  }

  function checkWord(run, word, start) {
    const end = start + word.length;
    const first = run.pieces.findLast((piece) => piece.start <= start);
    const last = run.pieces.findLast((piece) => piece.start < end);
    const range = document.createRange();
    range.setStart(first.node, start - first.start);
    range.setEnd(last.node, end - last.start);
    const parts = [...range.getClientRects()].filter((part) => part.width);
    if (!parts.length) return;
    const element = first.node.parentElement;
    const isSplit = parts.at(-1).top >= parts[0].top + parts[0].height / 2;
    const width = parts.reduce((sum, part) => sum + part.width, 0);
    const fitsNoLine = !/\d/.test(word) && width > WIDEST_LINE * root.clientWidth;
    if (isSplit && !fitsNoLine && word.length <= LONGEST_WORD && !element.closest("math, pre")) {
      faults.add(`"${word}" is split across lines in ${place(element)}`);
    }
    const box = boxOf(element);
    const { left, right } = bounds(box);
    if (!cutsOnPurpose(box) && parts.some((part) => part.left < left - SLACK || part.right > right + SLACK)) {
      faults.add(`"${word}" sticks out of ${place(box)}`);
    }
  }

  function checkEdges() {
    if (root.scrollWidth > root.clientWidth) {
      const isOver = (element) => bounds(element).right > root.clientWidth && clipOf(element.parentElement) === root;
      const outermost = [...document.body.querySelectorAll("*")].find(isOver) ?? document.body;
      faults.add(`the page is ${root.scrollWidth} px wide, from ${place(outermost)}`);
    }
    const mustFitHeight = isProjector && root.matches(".wall");
    if (mustFitHeight && root.scrollHeight > root.clientHeight) faults.add(`the page is ${root.scrollHeight} px tall`);
  }

  checkEdges();
  for (const run of runsOfText()) {
    for (const match of run.text.matchAll(FIGURE_OR_WORD)) checkWord(run, match[0], match.index);
  }
  return [...faults];
}
