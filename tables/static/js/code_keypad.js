// Types a table's code with a remote's arrows and OK. It must run in Chromium 68.
// Keys are told by keyCode, which is all that some televisions give.
import { globe } from "./remote.js";

const [BACKSPACE, LEFT, UP, RIGHT, DOWN] = [8, 37, 38, 39, 40];
const field = document.getElementById("code");
const erase = document.getElementById("delete");
const show = document.getElementById("show");
const keys = [...document.querySelectorAll("#keys button"), globe];

const hasKeypad = () => erase.offsetParent !== null;
const isFull = () => field.value.replace(/\s/g, "").length >= Number(field.dataset.length);
const isDigitOrLetter = (code) => (code >= 48 && code <= 90) || (code >= 96 && code <= 105);
const middle = (key) => key.offsetLeft + key.offsetWidth / 2;
const wrapped = (list, item, step) => list[(list.indexOf(item) + step + list.length) % list.length];
const row = (top) => keys.filter((key) => key.offsetTop === top);

/** The key that an arrow leads to. Past an edge, it comes round from the other side. */
function neighbour(key, arrow) {
  if (arrow === LEFT || arrow === RIGHT)
    return wrapped(row(key.offsetTop), key, arrow === LEFT ? -1 : 1);
  const tops = [...new Set(keys.map((each) => each.offsetTop))];
  const distance = (other) => Math.abs(middle(other) - middle(key)) - other.offsetWidth / 2;
  const next = row(wrapped(tops, key.offsetTop, arrow === UP ? -1 : 1));
  return next.reduce((nearest, other) => (distance(other) < distance(nearest) ? other : nearest));
}

function focusField() {
  if (document.activeElement === field) return;
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

for (const key of keys.filter((each) => each.value)) {
  key.addEventListener("click", () => {
    if (!isFull()) field.value += key.value;
    if (isFull()) show.focus();
  });
}

erase.addEventListener("click", () => {
  field.value = field.value.trim().slice(0, -1);
});

document.addEventListener("keydown", (event) => {
  const { keyCode, target } = event;
  // The browser then types or pastes it where the focus has gone.
  if (keyCode === BACKSPACE || isDigitOrLetter(keyCode)) focusField();
  if (keyCode < LEFT || keyCode > DOWN || event.altKey || event.metaKey || !hasKeypad()) return;
  if (target === field && (keyCode === LEFT || keyCode === RIGHT)) return;
  event.preventDefault();
  (keys.includes(target) ? neighbour(target, keyCode) : keys[0]).focus();
});
document.addEventListener("paste", focusField);

// Whoever has begun to type, before this script came, is left where they are.
if (document.activeElement === document.body) {
  if (hasKeypad()) (field.value ? erase : keys[0]).focus();
  else focusField();
}
