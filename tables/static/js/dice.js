// Selecting dice, by tap or by key. Nothing is sent until the main button is pressed.
const dice = () => [...document.querySelectorAll("button.die")];
const isSelected = (die) => die.getAttribute("aria-pressed") === "true";
const faceOf = (die) => Number(die.dataset.face);

export const selection = () => dice().filter(isSelected).map(faceOf);

/** Selects dice that show these faces, and no others. */
export function select(faces) {
  const wanted = [...faces];
  for (const die of dice()) {
    const place = wanted.indexOf(faceOf(die));
    if (place >= 0) wanted.splice(place, 1);
    die.setAttribute("aria-pressed", place >= 0);
  }
  document.dispatchEvent(new Event("selection-changed"));
}

function toggle(die) {
  die.setAttribute("aria-pressed", !isSelected(die));
  document.dispatchEvent(new Event("selection-changed"));
}

/** Words the Keep button, from the labels that the server gave it for each count. */
function count() {
  const keep = document.querySelector("[data-labels]");
  if (!keep) return;
  const faces = selection();
  const label = JSON.parse(keep.dataset.labels)[faces.length];
  if (keep.textContent !== label) keep.textContent = label;
  keep.disabled = faces.length === 0;
  keep.dataset.command = JSON.stringify({ ...JSON.parse(keep.dataset.command), faces });
}

document.addEventListener("regions-replaced", count);
document.addEventListener("selection-changed", count);

document.addEventListener("click", ({ target }) => {
  if (target.matches("button.die")) toggle(target);
});

// A click leaves the focus on a button, but only Tab chooses one for Enter.
let wentByPointer = false;
document.addEventListener("pointerdown", () => (wentByPointer = true));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab") wentByPointer = false;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input")) return;
  if (document.querySelector("dialog[open]")) return;
  // Where the top row types no plain digits, as on French or Persian keyboards, its places count.
  const digit = /^\d$/.test(key) ? key : event.code.match(/^Digit(\d)$/)?.[1];
  const die = dice()[digit - 1];
  if (die) {
    event.preventDefault(); // Firefox would open its quick find for the French 4, which is '.
    if (!event.repeat) die.click();
  }
  if (key === "Enter" && (wentByPointer || !target.closest("a, button:not(.die, #main), summary"))) {
    event.preventDefault();
    if (!event.repeat) document.getElementById("main")?.click();
  }
});
