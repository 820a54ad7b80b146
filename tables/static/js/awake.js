// Keeps the screen on while things are happening at the table or a countdown shows, where the browser allows it.
const QUIET_FOR = 10 * 60 * 1000;
let lock = null;
let timer = 0;

async function release() {
  const asked = lock;
  lock = null;
  const held = await asked;
  if (held) held.release();
}

// A lock that was refused, or that the system took back, is asked for again at the next chance.
function request() {
  const forget = () => {
    if (lock === asked) lock = null;
  };
  const asked = navigator.wakeLock.request("screen").then((held) => Object.assign(held, { onrelease: forget }), forget);
  return asked;
}

function stayAwake() {
  const counting = document.querySelector("[data-until]");
  clearTimeout(timer);
  if (document.hidden || (!counting && document.querySelector(".door, .dead-end"))) return release();
  if (!lock && navigator.wakeLock) lock = request();
  // A countdown can only go when a region is replaced, and the quiet is timed from then.
  if (!counting) timer = setTimeout(release, QUIET_FOR);
}

// WebKit grants a page's first lock only just after a tap.
for (const chance of ["visibilitychange", "regions-replaced", "click"]) document.addEventListener(chance, stayAwake);
