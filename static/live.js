// Live pages: a polled update must never undo a newer reply, swallow a click, or wipe what someone is typing.
const drafts = new Map();
const draftKey = (input) => [input.form?.getAttribute("action"), input.form?.elements.turn?.value, input.id].join(" ");
const typedInputs = (root) => root.querySelectorAll("input[id][name]:not([type=hidden]), select[id]");
const foldKey = (summary) => summary.id || summary.textContent;
const polls = (event) => event.detail.requestConfig?.elt.matches("[data-poll]");
let stepsUnderWay = 0;
let stepsBegun = 0;
let pressed = false;
let unfolded = [];

document.addEventListener("htmx:beforeSend", (event) => {
  const { xhr } = event.detail;
  if (polls(event)) return void (xhr.stepsBegun = stepsUnderWay ? -1 : stepsBegun);
  stepsUnderWay++;
  stepsBegun++;
  xhr.addEventListener("loadend", () => stepsUnderWay--);
});

document.addEventListener("pointerdown", () => { pressed = true; });
for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(name, () => setTimeout(() => { pressed = false; }, 100));
}

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, target } = event.detail;
  if (polls(event) && (pressed || xhr.stepsBegun !== stepsBegun)) event.detail.shouldSwap = false;
  if (!event.detail.shouldSwap || target.id !== "live") return;
  unfolded = [...target.querySelectorAll("details[open] summary")].map(foldKey);
  for (const input of typedInputs(target)) {
    if (polls(event)) drafts.set(draftKey(input), input.value);
    else drafts.delete(draftKey(input));
  }
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "live") return;
  for (const summary of target.querySelectorAll("summary")) summary.parentElement.open ||= unfolded.includes(foldKey(summary));
  for (const input of typedInputs(target)) {
    const draft = drafts.get(draftKey(input));
    if (draft === undefined || draft === input.value) continue;
    input.value = draft;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// A poll that hangs is soon given up for a new one. Every fourth try waits longer, so that a slow line gets through too.
const PATIENCE_MS = [4000, 4000, 4000, 10000];
let unanswered = 0;
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches("[data-poll]")) detail.timeout = PATIENCE_MS[unanswered++ % PATIENCE_MS.length];
});
document.addEventListener("htmx:beforeOnLoad", () => { unanswered = 0; });

// A phone that wakes or finds the network again catches up at once, and does not wait for a poll from before.
function wake() {
  if (document.hidden) return;
  pressed = false;
  unanswered = 0;
  for (const poll of document.querySelectorAll("[data-poll]")) htmx.trigger(poll, "htmx:abort");
  document.dispatchEvent(new Event("wake"));
}
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);

document.addEventListener("click", ({ target }) => "print" in target.dataset && window.print());
