// What a screen reader hears when part of a page is redrawn: each `data-announce` that was not there before.
// Within those, a `data-once`, such as the rules, is heard only the first time that it is on the page.
{
  const PARTS = "[data-announce]:not([data-announce] *)";
  const announcer = document.getElementById("announcer");
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const textsOf = (selector) => [...document.querySelectorAll(selector)].map((part) => tidy(part.textContent));
  const heardOnce = new Set();
  let before = [];

  // What takes the focus is read out for that, with whatever describes it.
  const comesWithFocus = (part) =>
    part === document.activeElement || (part.id && part.id === document.activeElement.getAttribute("aria-describedby"));

  function wordsOf(part) {
    const known = [...part.querySelectorAll("[data-once]")].filter((once) => heardOnce.has(tidy(once.textContent)));
    return tidy(known.reduce((words, once) => words.replace(once.innerText, ""), part.innerText));
  }

  document.addEventListener("htmx:beforeSwap", () => {
    before = textsOf(PARTS);
    for (const text of textsOf("[data-once]")) heardOnce.add(text);
  });

  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target === notice || isBackground(event)) return;
    const parts = [...event.target.querySelectorAll(PARTS)];
    const news = parts.filter((part) => !before.includes(tidy(part.textContent)));
    if (!news.length && isPoll(event)) return;
    // A move can end just as the last one did, and still needs its answer.
    const told = !news.length && sender(event).closest("#table form") ? parts : news;
    announcer.textContent = tidy(told.filter((part) => !comesWithFocus(part)).map(wordsOf).join(" "));
  });
}
