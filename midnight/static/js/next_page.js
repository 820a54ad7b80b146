// Hands a value to the next page that opens in this tab. It runs in Chromium 68 too.
// A browser that blocks cookies refuses this storage as well, and the next page then gets nothing.

/** `produce` is called as this page is left. */
export function handOver(name, produce) {
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(name, JSON.stringify(produce()));
    } catch {}
  });
}

export function handedOver(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}
