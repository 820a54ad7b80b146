// Fetches the recap of a finished game for the big screen. It must run in Chromium 68.
let asked = null;

async function fetchRecap() {
  const awaited = document.querySelector(".recap.awaited");
  if (!awaited || awaited === asked) return;
  asked = awaited;
  try {
    const response = await fetch(awaited.dataset.source);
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
  document.addEventListener(chance, fetchRecap);
fetchRecap();
