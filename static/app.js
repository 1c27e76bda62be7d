// What every page needs around htmx: focus, scrolling and lost connections.
document.documentElement.classList.add("js");

const SIGN_IN_REQUIRED = 511;
const notice = document.getElementById("notice");
const warnings = notice.dataset;
const sender = (event) => event.detail.requestConfig?.elt ?? event.detail.elt;
const isPoll = (event) => sender(event).matches("[data-poll]");
// Such a request fills in a detail, and leaves the focus, the announcement and the warnings as they are.
const isBackground = (event) => sender(event).matches("[data-background]");
const isCutOff = () => notice.querySelector("[data-connection]") !== null;

function warn(words) {
  const line = document.createElement("p");
  line.textContent = words;
  line.dataset.connection = "";
  if (notice.textContent !== words) notice.replaceChildren(line);
}

// Only polls are sent again by themselves. So the one that finds the server back tells of a press that had failed.
const REMINDER_MS = 10000;
let pressFailed = false;
document.addEventListener("htmx:beforeSend", (event) => {
  if (isPoll(event) || isBackground(event)) return;
  event.detail.xhr.addEventListener("loadend", () => { pressFailed = isCutOff(); });
});

function takeDownWarning() {
  if (!pressFailed) return notice.replaceChildren();
  pressFailed = false;
  const line = Object.assign(document.createElement("p"), { textContent: warnings.unsent });
  notice.replaceChildren(line);
  setTimeout(() => line.remove(), REMINDER_MS);
}

// A reply without the server's mark came from something in between, such as a proxy or a Wi-Fi sign-in page.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  if (xhr.getResponseHeader("X-Oddsmith")) return;
  event.preventDefault();
  if (isBackground(event)) return;
  warn(xhr.status >= 500 && xhr.status !== SIGN_IN_REQUIRED ? warnings.down : warnings.intercepted);
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (isBackground(event)) return;
  const { xhr, isError } = event.detail;
  if (!isError) {
    if (!isPoll(event)) notice.replaceChildren();
    else if (isCutOff()) takeDownWarning();
  } else if (xhr.getResponseHeader("HX-Retarget")) {
    Object.assign(event.detail, { shouldSwap: true, isError: false });
  } else {
    warn(warnings.failed);
  }
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    if (!isBackground(event)) warn(isPoll(event) ? warnings.retrying : warnings.offline);
  });
}

document.addEventListener("htmx:afterSwap", (event) => {
  const swapped = event.target;
  if (swapped === notice || isBackground(event)) return;
  const wrong = swapped.querySelector("[aria-invalid]");
  if (wrong && !isPoll(event)) wrong.focus();
  else if (document.activeElement === document.body) swapped.querySelector("[data-focus]")?.focus({ preventScroll: true });
});

// What opens below the fold comes into view, and the next step goes back to where the controls were.
let restingAt = null;
function bringIntoView(part) {
  const { top, bottom, height } = part.getBoundingClientRect();
  if (top >= 0 && (bottom <= innerHeight || top < innerHeight / 2)) return;
  restingAt ??= scrollY;
  part.scrollIntoView({ block: height > innerHeight ? "start" : "nearest" });
}

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target === notice || isPoll(event) || isBackground(event)) return;
  const questions = event.target.closest(".questions");
  if (questions) return bringIntoView(questions);
  if (restingAt !== null && restingAt < scrollY) scrollTo(0, restingAt);
  restingAt = null;
});

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("#table summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => bringIntoView(fold));
});

// Typing a number for the robot opponent also picks the robot, and picking someone else clears the number.
document.addEventListener("input", ({ target }) => {
  const dial = target.closest(".opponents")?.querySelector(".dial");
  if (dial?.contains(target)) dial.querySelector("[type=radio]").checked = true;
  else if (dial) dial.querySelector(".field input").value = "";
});

// The newer clipboard API is missing over plain http, which is how a classroom runs.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copy) return;
  document.getElementById(target.dataset.copy).select();
  if (document.execCommand("copy")) target.textContent = target.dataset.copied;
});
