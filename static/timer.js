// Counts down the seconds that the server says are left. The phone's own time of day plays no part in it.
(() => {
  const WARNING_SECONDS = 5;
  const LARGEST_DRIFT_MS = 1500;
  let timer = null;
  let endsAt = 0;
  let clockOffset = 0;
  const presentOffset = () => Date.now() - performance.now();

  function tick() {
    const shown = document.querySelector("[data-seconds-left]");
    if (shown !== timer) {
      timer = shown;
      endsAt = performance.now() + 1000 * timer?.dataset.secondsLeft;
      clockOffset = presentOffset();
    }
    if (!timer) return;
    const left = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
    timer.querySelector("[data-count]").textContent = left;
    timer.querySelector("progress").value = left;
    if (left > WARNING_SECONDS || !timer.dataset.warning || timer.classList.contains("urgent")) return;
    timer.classList.add("urgent");
    document.getElementById("announcer").append(` ${timer.dataset.warning}`);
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
