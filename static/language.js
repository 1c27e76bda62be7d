// The address bar never keeps ?lang=, so that a link copied from it opens in its reader's own language.
{
  const address = new URL(location);
  if (address.searchParams.has("lang")) {
    address.searchParams.delete("lang");
    history.replaceState(history.state, "", address);
  }

  // The address may have changed since the switch was drawn.
  document.addEventListener("htmx:beforeHistoryUpdate", ({ detail }) => {
    for (const link of document.querySelectorAll("[data-language]")) {
      const target = new URL(detail.history.path, location);
      target.searchParams.set("lang", link.dataset.language);
      link.href = target;
    }
  });

  // A live page follows its class into another language.
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    document.documentElement.lang = detail.xhr?.getResponseHeader("Content-Language") ?? document.documentElement.lang;
  });
}
