// Plain HTTP has no service workers, and a browser may refuse one. The site works the same without.
addEventListener("load", () => navigator.serviceWorker && navigator.serviceWorker.register("/worker.js").catch(() => {}));
