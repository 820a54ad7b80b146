// Keeps the screen on while things are happening at the table, where the browser allows it.
const QUIET_FOR = 10 * 60 * 1000;
let lock = null;
let timer = 0;

async function release() {
  const held = lock;
  lock = null;
  (await held)?.release();
}

function stayAwake() {
  if (document.hidden || document.querySelector(".door, .dead-end")) return release();
  lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  clearTimeout(timer);
  timer = setTimeout(release, QUIET_FOR);
}

document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("regions-replaced", stayAwake);
