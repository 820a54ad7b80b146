// The Daily and Puzzles. htmx swaps in each screen; this looks after the address and the focus.
import { tellServer, today } from "./calendar.js";
import { selection } from "./dice.js";
import "./failures.js";
import "./invite.js";

const screen = () => document.getElementById("screen");
const loadedOn = today();

/** A result, or a Daily that was never begun, gives way to the new day. One in play does not. */
function followCalendar() {
  const isUntouched = location.pathname === "/daily/" && !screen().querySelector(".trail .mark");
  const isIdle = screen().matches(".finished") || (isUntouched && selection().length === 0);
  if (today() === loadedOn || !isIdle) return;
  clearInterval(watching);
  location.reload();
}

function countDown() {
  const countdown = document.getElementById("countdown");
  if (!countdown) return;
  const left = Math.floor((new Date().setHours(24, 0, 0, 0) - Date.now()) / 1000);
  const twoDigits = (count) => String(Math.floor(count) % 60).padStart(2, "0");
  countdown.textContent = `${Math.floor(left / 3600)}:${twoDigits(left / 60)}:${twoDigits(left)}`;
}

document.addEventListener("selection-changed", () => {
  document.getElementById("keep").value = selection().join("");
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "screen") return;
  // So that a reload, or the way back from the explorer, finds this very screen.
  history.replaceState(null, "", screen().dataset.address);
  document.getElementById("news").focus({ preventScroll: true });
  scrollTo(0, 0);
  countDown();
});

// A page that the Back button restores is as it was left, and may have been answered since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const watching = setInterval(followCalendar, 1000);
setInterval(countDown, 1000);
countDown();
if (tellServer() && screen().dataset.today !== today()) location.reload();
