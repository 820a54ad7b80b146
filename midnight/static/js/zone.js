// Tells the server this browser's time zone, for the dates on pages and in downloads.
const A_YEAR = 365 * 24 * 60 * 60;

export function storeCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=${value}; path=/; max-age=${A_YEAR}; samesite=lax`;
}

storeCookie("midnight_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
