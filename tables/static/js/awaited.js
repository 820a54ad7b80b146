// Replaces a placeholder with what its data-source gives, such as a finished game's recap.
// It must run in Chromium 68.
import { LANGUAGE } from "./words.js";

let asked = null;

async function fetchAwaited() {
  const awaited = document.querySelector(".awaited[data-source]");
  if (!awaited || awaited === asked) return;
  asked = awaited;
  try {
    const response = await fetch(`${awaited.dataset.source}?${LANGUAGE}`);
    // 204 means that the next game has begun.
    if (response.status === 200) {
      const html = await response.text();
      if (awaited.isConnected) awaited.outerHTML = html;
      return;
    }
  } catch {
    // A lost connection is already on the screen.
  }
  if (asked === awaited) asked = null;
}

// After a failure, it is asked for again at the next of these.
for (const chance of ["regions-replaced", "connected"])
  document.addEventListener(chance, fetchAwaited);
fetchAwaited();
