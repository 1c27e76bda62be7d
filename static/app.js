// What every page needs around htmx: focus, announcements, double taps and lost connections.
document.documentElement.classList.add("js");

const DOUBLE_TAP_MS = 350;
const notice = document.getElementById("notice");
const isPoll = (event) => event.detail.elt.matches("[data-poll]");
let lastTap = -Infinity;
let announced = "";

function warn(words) {
  const line = document.createElement("p");
  line.textContent = words;
  line.dataset.connection = "";
  if (notice.textContent !== words) notice.replaceChildren(line);
}

// The reply can arrive between the two taps of a double tap, and the second would then play the next move.
document.addEventListener("click", (event) => {
  if (!event.target.closest("form[hx-post] button, .controls button")) return;
  if (event.detail > 1 && event.timeStamp - lastTap < DOUBLE_TAP_MS) event.preventDefault();
  else lastTap = event.timeStamp;
}, true);

// Likewise a held Enter key would play move after move.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, isError, requestConfig } = event.detail;
  if (!isError) {
    if (!requestConfig.elt.matches("[data-poll]") || notice.querySelector("[data-connection]")) notice.replaceChildren();
  } else if (xhr.getResponseHeader("HX-Retarget")) {
    Object.assign(event.detail, { shouldSwap: true, isError: false });
  } else {
    warn("The server is not answering. Nothing is lost: try again in a moment.");
  }
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    warn(isPoll(event) ? "No connection. Trying again…" : "No connection. Your game is safe: check your network, then try again.");
  });
}

document.addEventListener("htmx:afterSwap", (event) => {
  const swapped = event.target;
  if (swapped === notice) return;
  const wrong = swapped.querySelector("[aria-invalid]");
  if (wrong && !event.detail.requestConfig?.elt.matches("[data-poll]")) wrong.focus();
  else if (document.activeElement === document.body) swapped.querySelector("[data-focus]")?.focus({ preventScroll: true });
  const words = [...swapped.querySelectorAll("[data-announce]")].map((part) => part.innerText).join(" ");
  if (words !== announced) document.getElementById("announcer").textContent = announced = words;
});

// Typing a number for the robot opponent also picks the robot.
document.addEventListener("input", (event) => {
  const radio = event.target.closest(".dial")?.querySelector("[type=radio]");
  if (radio) radio.checked = true;
});

// The newer clipboard API is missing over plain http, which is how a classroom runs.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copy) return;
  document.getElementById(target.dataset.copy).select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});
