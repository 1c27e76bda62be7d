// Counts down the seconds that the server says are left. The phone's own time of day plays no part in it.
(() => {
  const WARNING_SECONDS = 5;
  const LARGEST_DRIFT_MS = 1500;
  let timer = null;
  let endsAt = 0;
  let clockOffset = 0;
  let warned = false;
  const presentOffset = () => Date.now() - performance.now();

  function tick() {
    const shown = document.querySelector("[data-seconds-left]");
    if (shown !== timer) {
      timer = shown;
      endsAt = performance.now() + 1000 * timer?.dataset.secondsLeft;
      clockOffset = presentOffset();
    }
    if (!timer) return void (warned = false);
    const left = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
    timer.querySelector("[data-count]").textContent = left;
    timer.querySelector("progress").value = left;
    // Cut off from the server, a page cannot know whether the clock is running.
    const unknown = timer.classList.toggle("unknown", isCutOff());
    const urgent = timer.classList.toggle("urgent", !unknown && left <= WARNING_SECONDS && "warning" in timer.dataset);
    if (urgent && !warned) document.getElementById("announcer").append(` ${timer.dataset.warning}`);
    warned = urgent;
  }

  // A sleeping phone stops counting. Without its version, the next poll brings the true time.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const slept = timer && Math.abs(presentOffset() - clockOffset) > LARGEST_DRIFT_MS;
    if (slept && detail.elt.matches("[data-poll]")) detail.path = detail.path.split("?")[0];
  });

  document.addEventListener("htmx:afterSwap", tick);
  setInterval(tick, 250);
  tick();
})();
