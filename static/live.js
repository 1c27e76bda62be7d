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

// A server that is swamped or silent is asked less and less often, and not by every phone at once.
const LONGEST_REST_MS = 8000;
let failures = 0;
let restUntil = 0;
document.addEventListener("htmx:afterRequest", (event) => {
  if (!polls(event)) return;
  const { status } = event.detail.xhr;
  failures = status && status < 429 ? 0 : failures + 1;
  restUntil = failures > 1 ? Date.now() + Math.random() * Math.min(LONGEST_REST_MS, 500 * 2 ** failures) : 0;
});

// A reply may name what the page shows. One request then waits for any of that to change, and polls stop meanwhile.
const WATCH_PATIENCE_MS = 25000;
const heard = {};
let terms = null;
let watching = null;
let lastWatchFailed = false;
const subjects = () => Object.keys(terms?.stamps ?? {});
const isBehind = () => subjects().some((subject) => heard[subject] > terms.stamps[subject]);
const catchUp = () => isBehind() && !stepsUnderWay && document.dispatchEvent(new Event("wake"));

async function watch() {
  // A browser has few connections to a site, so tabs that are out of sight hold none.
  const wanted = terms && !document.hidden ? `${subjects()} ${terms.student}` : "";
  if (wanted === (watching?.wanted ?? "")) return;
  watching?.stop.abort();
  watching = wanted ? { wanted, stop: new AbortController() } : null;
  const own = watching;
  while (own && watching === own) {
    const known = subjects().map((subject) => [subject, Math.max(terms.stamps[subject], heard[subject] ?? 0)]);
    const timer = setTimeout(() => own.stop.abort(), WATCH_PATIENCE_MS);
    try {
      const reply = await fetch(`${terms.url}?${new URLSearchParams([...known, ["student", terms.student]])}`, { signal: own.stop.signal });
      if (!reply.ok || !reply.headers.has("X-Oddsmith")) throw new Error("not ours");
      Object.assign(heard, await reply.json());
      lastWatchFailed = false;
      catchUp();
    } catch {
      lastWatchFailed ||= watching === own;
      if (watching === own) watching = null;
    }
    clearTimeout(timer);
  }
}

function agree(xhr) {
  terms = JSON.parse(xhr.getResponseHeader("X-Watch"));
  if (terms) terms.until = Date.now() + 1000 * terms.seconds;
  watch();
  setTimeout(catchUp);
}

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, target, shouldSwap } = event.detail;
  const unchanged = xhr.status === 204 && xhr.stepsBegun === stepsBegun;
  if (target.id === "live" && (shouldSwap || unchanged)) agree(xhr);
});

// After any trouble the page polls, which finds out what happened and takes the warning down.
document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (terms && (xhr.status >= 400 || !xhr.getResponseHeader("X-Oddsmith"))) terms.until = 0;
});

document.addEventListener("htmx:confirm", (event) => {
  if (!event.target.matches("[data-poll]")) return;
  const upToDate = watching && !lastWatchFailed && !failures && Date.now() < terms.until && !isBehind();
  if ((upToDate && event.detail.verb === "get") || Date.now() < restUntil) event.preventDefault();
});

// A phone that wakes or finds the network again catches up at once, and does not wait for a poll from before.
function wake() {
  terms = null;
  watch();
  if (document.hidden) return;
  pressed = false;
  unanswered = 0;
  for (const poll of document.querySelectorAll("[data-poll]")) htmx.trigger(poll, "htmx:abort");
  restUntil = 0;
  document.dispatchEvent(new Event("wake"));
}
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);

document.addEventListener("click", ({ target }) => "print" in target.dataset && window.print());
