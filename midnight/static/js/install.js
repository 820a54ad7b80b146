// Plain HTTP has no service workers, and a browser may refuse one. The site works the same without.
addEventListener("load", () => navigator.serviceWorker && navigator.serviceWorker.register("/worker.js").catch(() => {}));

// The worker closes the notices that have expired, and any for a table that is showing.
function tellWorker() {
  const worker = navigator.serviceWorker && navigator.serviceWorker.controller;
  if (worker && window.Notification && Notification.permission === "granted") {
    worker.postMessage({ showing: document.hidden ? null : location.pathname });
  }
}

// Heartbeats reach a table's page even while it is hidden.
for (const chance of ["visibilitychange", "heartbeat"]) document.addEventListener(chance, tellWorker);
tellWorker();
