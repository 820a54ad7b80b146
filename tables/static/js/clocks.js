// Counts down to deadlines in the server's time, whatever this device's own clock says.
import { fill, words } from "./words.js";

const SHORT = 10;
const REDRAW_EVERY = 250;
let ahead = 0;
let timer = setTimeout(drawClocks);

export function setTableTime(seconds) {
  ahead = seconds - Date.now() / 1000;
}

/** As 4:05, or 1:04:05. */
function inSixties(count) {
  const whole = Math.floor(count / 60);
  return `${count < 3600 ? whole : inSixties(whole)}:${`${count % 60}`.padStart(2, 0)}`;
}

export function drawClocks() {
  const now = Date.now() / 1000 + ahead;
  let pause = REDRAW_EVERY;
  for (const clock of document.querySelectorAll("[data-until]")) {
    const lasts = Number(clock.dataset.lasts);
    const left = Math.min(Math.max(clock.dataset.until - now, 0), lasts);
    const seconds = Math.ceil(left);
    // On the very second, so that all the screens in a room count together.
    pause = Math.min(pause, Math.ceil(1000 * (left % 1 || 1)));
    const isLastMinuteOfDial = seconds < 60 && clock.matches(".clock");
    const inMinutes = clock.classList.toggle("minutes", lasts > 99 && !isLastMinuteOfDial);
    const text = inMinutes ? inSixties(seconds) : `${seconds}`;
    if (clock.textContent === text) continue;
    clock.style.setProperty("--left", `${(100 * seconds) / lasts}%`);
    clock.textContent = text;
    clock.setAttribute("aria-label", fill(words.secondsLeft, seconds));
    clock.classList.toggle("short", seconds <= SHORT);
    clock.dispatchEvent(new CustomEvent("second-passed", { bubbles: true, detail: seconds }));
  }
  clearTimeout(timer);
  timer = setTimeout(drawClocks, pause);
}
