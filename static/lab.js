// A typed value is sent when its box is left, and the reply redraws the links. So a press on one of them waits for
// that reply, and then goes to the new link of the same id.
{
  const linkAt = (event) => event.target.closest("a[id], #use-rules");
  const redrawing = () => document.querySelector("#controls.htmx-request, #controls .htmx-request");
  let pressed = null;
  let waiting = null;

  document.addEventListener("pointerdown", (event) => {
    pressed = event.button === 0 ? linkAt(event) : null;
  });

  // A link that is redrawn while the button is down gets no click from the browser.
  document.addEventListener("pointerup", () => {
    if (pressed && !pressed.isConnected && document.getElementById("controls")) document.getElementById(pressed.id)?.click();
    pressed = null;
  });

  document.addEventListener("click", (event) => {
    const link = linkAt(event);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (document.activeElement.matches("#controls input")) document.activeElement.blur(); // Safari leaves the focus there.
    if (!redrawing()) return;
    event.preventDefault();
    event.stopPropagation();
    waiting = link.id;
  }, true);

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status !== 200) waiting = null;
    // By then a request that was queued behind this one has begun.
    setTimeout(() => {
      if (!waiting || redrawing()) return;
      const link = document.getElementById(waiting);
      waiting = null;
      link?.click();
    });
  });
}

// A chart's table stays open while a slider redraws it.
{
  const tables = () => [...document.querySelectorAll("#figures .chart-table")];
  let opened = [];
  document.addEventListener("htmx:beforeSwap", () => { opened = tables().map((table) => table.open); });
  document.addEventListener("htmx:afterSwap", () => tables().forEach((table, place) => { table.open ||= opened[place]; }));
}
