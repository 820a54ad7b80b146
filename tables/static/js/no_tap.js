// Presses a main button that needs no tap: a lone last die's Keep, and Ready under Keep me ready.
// The server marks it with data-presses-after, in seconds.
import { pressFor } from "./taps.js";

const marked = () => document.querySelector("#main[data-presses-after]");
const isLive = () => document.getElementById("table").dataset.connection === "live";
let awaited = null;
let sent = null;
let timer = 0;

function press() {
  const button = marked();
  awaited = null;
  if (!button || button.disabled) return;
  if (document.hidden || !isLive() || document.querySelector("dialog[open]")) {
    wait();
    return;
  }
  pressFor(button);
}

/** Each command is sent once, so a Ready that the player has taken back stays so. */
function wait() {
  const button = marked();
  const command = button?.dataset.command ?? null;
  if (command === awaited) return;
  clearTimeout(timer);
  awaited = command;
  if (command && command !== sent) timer = setTimeout(press, delay(button));
}

/** At least half of the time is spent with no moment over the felt. */
function delay(button) {
  const after = 1000 * button.dataset.pressesAfter;
  const covered = Number(document.querySelector(".moment")?.dataset.lasts ?? 0);
  return Math.max(after, covered + after / 2);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#main[data-presses-after]")) sent = marked().dataset.command;
  if (target.closest("#keep-ready")) sent = null;
});
document.addEventListener("connected", () => {
  // What was sent on a socket that then died may never have arrived.
  sent = awaited = null;
  wait();
});
// Once the cues that came with the regions are up too.
document.addEventListener("regions-replaced", () => queueMicrotask(wait));
wait();
