// A tap often puts another button under the finger, and the second half of a double tap would press it.
import { frontmost } from "./dialogs.js";

const DOUBLE_TAP = 350;
const GIVES_WAY = ":is(.main, .kick, .earlier, .undo, .keypad *, .claim *)[data-command], [data-opens], [data-closes], dialog [data-command] .pair button";
const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
let timer = 0;

export function cover(button, lasts = DOUBLE_TAP) {
  const place = button.getBoundingClientRect();
  for (const side of ["left", "top", "width", "height"]) shield.style[side] = `${place[side]}px`;
  frontmost().append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), lasts);
}

// In the capture phase, while a button that closes its sheet still has a place.
document.addEventListener(
  "click",
  ({ target, detail: taps }) => {
    if (target === shield) return;
    const button = taps ? target.closest(GIVES_WAY) : null;
    if (button) cover(button);
    else shield.remove();
  },
  { capture: true },
);

// Only what is in the frontmost sheet takes taps, so the shield follows it.
for (const change of ["sheet-opened", "close"]) {
  document.addEventListener(change, () => shield.isConnected && frontmost().append(shield), { capture: true });
}

// The focus stays where the first tap left it.
shield.addEventListener("mousedown", (event) => event.preventDefault());
