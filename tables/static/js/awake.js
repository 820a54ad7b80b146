// Keeps the screen on while things are happening at the table, where the browser allows it.
const QUIET_FOR = 10 * 60 * 1000;
let lock = null;
let timer = 0;

async function release() {
  const held = lock;
  lock = null;
  (await held)?.release();
}

// A lock that was refused, or that the system took back, is asked for again at the next chance.
function request() {
  const forget = () => {
    if (lock === asked) lock = null;
  };
  const asked = navigator.wakeLock?.request("screen").then((held) => Object.assign(held, { onrelease: forget }), forget);
  return asked;
}

function stayAwake() {
  if (document.hidden || document.querySelector(".door, .dead-end")) return release();
  lock ??= request();
  clearTimeout(timer);
  timer = setTimeout(release, QUIET_FOR);
}

// WebKit grants a page's first lock only just after a tap.
for (const chance of ["visibilitychange", "regions-replaced", "click"]) document.addEventListener(chance, stayAwake);
