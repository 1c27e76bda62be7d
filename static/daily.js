// Tells the server how far this device's clock is ahead of UTC, so that the day turns at the player's own midnight.
{
  const { now, today, cookie, path, least, most } = document.currentScript.dataset;
  const zone = -new Date().getTimezoneOffset();
  const byClock = zone + 15 * Math.round((Date.now() / 1000 - now) / 900);
  const lead = byClock >= least && byClock <= most ? byClock : zone;
  const entry = `${cookie}=${lead}`;
  const isKept = () => document.cookie.split("; ").includes(entry);
  if (!isKept()) {
    const scope = window.top === window.self ? "samesite=lax" : "samesite=none; secure; partitioned";
    document.cookie = `${entry}; path=${path}; max-age=31536000; ${scope}`;
    const ownDay = new Date(now * 1000 + lead * 60000).toISOString().slice(0, 10);
    if (isKept() && ownDay !== today) location.reload();
  }
}
