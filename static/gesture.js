// One gesture is one step. A reply, or a whole new page, can arrive between the two halves of a double tap, and the
// second half would press whatever is there by then. So a press is ignored if it only echoes the last step: soon after
// it, and with the hand not moved. This script is not deferred, as a new page can be pressed as soon as it is drawn.
{
  const ECHO_MS = 600; // Systems take two clicks up to 500 ms apart for a double click.
  const DRIFT_PX = 24;
  const STEPS = "a[href], button";
  const PRESSING_KEYS = ["Enter", " "];

  // Storage carries the last step to the next page. It throws where cookies are blocked.
  let lastStep = null;
  try { lastStep = JSON.parse(sessionStorage.lastStep); } catch {}

  const remember = (press) => {
    lastStep = press;
    try { sessionStorage.lastStep = JSON.stringify(press); } catch {}
  };

  // Timed by when the hand moved, and not by when a busy page got round to it.
  const pressOf = (event) => ({
    time: Date.now() - (performance.now() - event.timeStamp),
    byKey: event.detail === 0,
    x: event.clientX,
    y: event.clientY,
    control: event.target.closest(STEPS)?.id,
  });

  const echoes = (press) => {
    if (!lastStep || press.byKey !== lastStep.byKey || Math.abs(press.time - lastStep.time) >= ECHO_MS) return false;
    const sameControl = press.control && press.control === lastStep.control;
    return press.byKey || sameControl || Math.hypot(press.x - lastStep.x, press.y - lastStep.y) <= DRIFT_PX;
  };

  const ignore = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  window.addEventListener("click", (event) => {
    if (!event.isTrusted && !event.detail) return; // A script's click() is no gesture.
    const press = pressOf(event);
    if (echoes(press)) ignore(event);
    else if (event.target.closest(STEPS)) remember(press);
  }, true);

  // An echo must not move the focus either, which on a phone could open the keyboard.
  window.addEventListener("mousedown", (event) => echoes(pressOf(event)) && ignore(event), true);

  // A held Enter key is one gesture, however long. Any other key, or typing, begins a new one.
  window.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") ignore(event);
    else if (lastStep && !PRESSING_KEYS.includes(event.key)) remember(null);
  }, true);
  window.addEventListener("beforeinput", () => lastStep && remember(null), true);
}
