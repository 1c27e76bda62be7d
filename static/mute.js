// The mute button, and the way in to sound.js, which is fetched only when a step is first taken aloud.
{
  const button = document.querySelector(".mute");
  let audio = null;
  let sounds = null;

  // A class's pages have no such button and a projector's do not show it, so they are silent.
  const audible = () => button?.offsetParent && button.getAttribute("aria-pressed") === "false";

  // Storage throws where cookies are blocked, and the choice then lasts for this page.
  const recall = () => {
    try { button?.setAttribute("aria-pressed", localStorage.muted === "true"); } catch {}
  };
  recall();
  for (const name of ["storage", "pageshow"]) window.addEventListener(name, recall);

  button?.addEventListener("click", () => {
    const muted = Boolean(audible());
    button.setAttribute("aria-pressed", muted);
    try { localStorage.muted = muted; } catch {}
  });

  // A browser lets sound begin only during a gesture.
  document.addEventListener("submit", ({ target }) => {
    if (!audible() || !target.closest("#table") || !window.AudioContext) return;
    audio ??= new AudioContext();
    audio.resume();
    sounds ??= import(button.dataset.sounds).catch(() => { sounds = null; });
  }, true);

  document.addEventListener("htmx:afterSwap", async (event) => {
    if (!isPoll(event) && !isBackground(event)) (await sounds)?.accompany(event.target, audio, audible);
  });
}
