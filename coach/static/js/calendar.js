// The Daily and every date go by the player's own calendar, which the server learns from cookies.
const COOKIE = "midnight_utc_offset";
const A_YEAR = 365 * 24 * 60 * 60;

const told = () => Number(document.cookie.match(`${COOKIE}=(-?\\d+)`)?.[1] ?? 0);

function store(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=${value}; path=/; max-age=${A_YEAR}; samesite=lax`;
}

/** As in 2027-01-31. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Gives whether this was news, in which case the page may have been drawn for another date. */
export function tellServer() {
  const offset = -new Date().getTimezoneOffset();
  store("midnight_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  if (told() === offset) return false;
  store(COOKIE, offset);
  return told() === offset;
}
