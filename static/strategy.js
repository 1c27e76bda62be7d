// Keeps each slider and its typed input together. It listens on the way down, so both agree before a form is sent.
document.addEventListener("input", ({ target }) => {
  const pair = target.closest(".slider");
  if (!pair) return;
  const text = target.value.trim().replace(",", ".");
  const number = text.endsWith("%") ? text.slice(0, -1) / 100 : Number(text);
  if (!text || Number.isNaN(number)) return;
  const typed = number.toLocaleString(document.documentElement.lang, { useGrouping: false, maximumFractionDigits: 12 });
  const carries = pair.parentElement.nextElementSibling?.querySelector("[data-carry]:checked");
  for (let row = pair; row; row = carries && row.nextElementSibling) {
    for (const input of row.querySelectorAll("input")) if (input !== target) input.value = input.type === "range" ? number : typed;
  }
}, true);
