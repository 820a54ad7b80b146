// Keeps a page in one language. The picker reloads it, so this brings along what was selected or
// half typed. It runs in Chromium 68 too.
import { handedOver, handOver } from "./next_page.js";
import { words } from "./words.js";

const picker = document.getElementById("languages");
const dice = () => Array.from(document.querySelectorAll("button.die"));
const boxes = () => Array.from(document.querySelectorAll("input:not([type])"));
const isSelected = (die) => die.getAttribute("aria-pressed") === "true";
const faces = () =>
  dice()
    .map((die) => die.dataset.face)
    .join();
let isSwitching = false;

function unsent() {
  // A form that was refused comes back with what was typed as its default.
  const wasRefused = document.querySelector(".refusal:not(:empty)") !== null;
  const typed = boxes().filter((box) => wasRefused || box.value !== box.defaultValue);
  return {
    faces: faces(),
    selected: dice().map(isSelected),
    typed: typed.map(({ id, name, value }) => ({ id, name, value })),
  };
}

function restore(was) {
  for (const { id, name, value } of was.typed) {
    const box = boxes().find((each) => each.id === id && each.name === name);
    if (box) box.value = value;
  }
  if (was.faces !== faces()) return;
  dice().forEach((die, place) => {
    if (was.selected[place] !== isSelected(die)) die.click();
  });
}

const was = handedOver("unsent");
if (was) addEventListener("DOMContentLoaded", () => restore(was));
handOver("unsent", () => (isSwitching ? unsent() : null));

if (picker) {
  picker.addEventListener("submit", () => {
    isSwitching = true;
  });
}

// What stylesheets say to screen readers.
for (const name of ["best", "leader", "passed", "unknown", "failed"])
  document.documentElement.style.setProperty(`--${name}`, JSON.stringify(words[name]));

// Another tab may have picked another language since this page was drawn.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Language"] = document.documentElement.lang;
});
