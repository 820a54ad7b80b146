// The Daily goes by the player's own calendar, which the server learns from a cookie.
import { storeCookie } from "./zone.js";

const COOKIE = "midnight_utc_offset";

const told = () => Number(document.cookie.match(`${COOKIE}=(-?\\d+)`)?.[1] ?? 0);

/** As in 2027-01-31. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Gives whether this was news, in which case the page may have been drawn for another date. */
export function tellServer() {
  const offset = -new Date().getTimezoneOffset();
  if (told() === offset) return false;
  storeCookie(COOKIE, offset);
  return told() === offset;
}
