// No control takes a tap that began before it appeared or changed its meaning. A double tap counts
// as one tap, since its first half often puts another control under the finger.
// Times are the events' own, so a busy page judges as an idle one does. It runs in Chromium 68 too.
import { handedOver, handOver } from "./next_page.js";

const DOUBLE_TAP = 350;
// A player who was about to tap a button that has pressed itself is slower than a double tap.
const LATE_TAP = 500;
// How far, in pixels, a second tap may fall from the first.
const REACH = 32;
const CONTROLS = "a, button, input, label, select, summary, textarea, dialog";
const SAYS_WHAT_IT_DOES = ["id", "href", "aria-label", "data-command", "data-opens"];

// It lies over a control that would ignore a tap, so that the control does not look pressed.
const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
let timer = 0;
let isPressed = false;

// The latest tap, which may have been on the page before. A press within `across` and `down` of it,
// and before `until`, is part of it. It is `overtaken` once what it was aimed at has changed.
let tap = handedOver("tap");

const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const underTheTap = () => document.elementsFromPoint(tap.x, tap.y).find((part) => part !== shield);

/** A text that is the same for a control and for its redrawn copy, and differs for any other. */
function meaningOf(part) {
  const control = part && part.closest(CONTROLS);
  if (!control) return "";
  const words = control.matches("a, button") ? control.textContent : "";
  return JSON.stringify([words, ...SAYS_WHAT_IT_DOES.map((name) => control.getAttribute(name))]);
}

function beginTap(place) {
  shield.remove();
  tap = place;
  tap.meaning = meaningOf(underTheTap());
}

function onPress(event) {
  const { clientX: x, clientY: y } = event;
  isPressed = true;
  const isNear = tap && Math.abs(x - tap.x) <= tap.across && Math.abs(y - tap.y) <= tap.down;
  if (isNear && tap.overtaken && timeOf(event) < tap.until) return;
  beginTap({ x, y, across: REACH, down: REACH, until: 0 });
}

function onClick(event) {
  // A key, a script and a screen reader click with no press.
  if (!isPressed || event.detail === 0) return;
  isPressed = false;
  if (tap.overtaken && meaningOf(event.target) !== tap.meaning) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else tap.until = timeOf(event) + DOUBLE_TAP;
}

function onChange() {
  if (!tap) return;
  tap.overtaken = tap.overtaken || meaningOf(underTheTap()) !== tap.meaning;
  if (tap.overtaken && Date.now() < tap.until) raiseShield();
}

function raiseShield() {
  const { x, y, across, down, until } = tap;
  // Only what is in the frontmost sheet takes taps.
  const front = (underTheTap() || document.body).closest("dialog[open]") || document.body;
  if (shield.parentNode === front) return;
  shield.style.cssText = `left: ${x - across}px; top: ${y - down}px; padding: ${down}px ${across}px`;
  front.append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), until - Date.now() + 1);
}

/** Presses a button on the player's behalf. */
export function pressFor(button) {
  const { left, top, width, height } = button.getBoundingClientRect();
  const [across, down] = [width / 2, height / 2];
  beginTap({ x: left + across, y: top + down, across, down, until: Date.now() + LATE_TAP });
  button.click();
}

addEventListener("pointerdown", onPress, true);
addEventListener("pointercancel", () => {
  isPressed = false;
});
addEventListener("click", onClick, true);
handOver("tap", () => tap);
// A key that is held down presses once.
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
);
// The focus stays where the first tap left it.
shield.addEventListener("mousedown", (event) => event.preventDefault());

if (tap && Math.abs(tap.until - Date.now()) > LATE_TAP) tap = null;
onChange();
const anything = { subtree: true, childList: true, attributes: true };
new MutationObserver(onChange).observe(document.body, anything);
