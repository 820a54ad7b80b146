// Counts down to deadlines in the server's time, whatever this device's own clock says.
const SHORT = 10;
let ahead = 0;

export function setTableTime(seconds) {
  ahead = seconds - Date.now() / 1000;
  draw();
}

/** As 4:05, or 1:04:05. */
function inSixties(count) {
  const whole = Math.floor(count / 60);
  return `${count < 3600 ? whole : inSixties(whole)}:${`${count % 60}`.padStart(2, 0)}`;
}

function draw() {
  const now = Date.now() / 1000 + ahead;
  for (const clock of document.querySelectorAll("[data-until]")) {
    const lasts = Number(clock.dataset.lasts);
    const left = Math.min(Math.max(clock.dataset.until - now, 0), lasts);
    const seconds = Math.ceil(left);
    const inMinutes = clock.classList.toggle("minutes", lasts > 99);
    const text = inMinutes ? inSixties(seconds) : `${seconds}`;
    clock.style.setProperty("--left", `${(100 * left) / lasts}%`);
    if (clock.textContent === text) continue;
    clock.textContent = text;
    clock.setAttribute("aria-label", `${seconds} seconds left`);
    clock.classList.toggle("short", seconds <= SHORT);
  }
}

setInterval(draw, 250);
