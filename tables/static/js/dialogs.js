// Sheets. Each is a modal <dialog>, so no tap or key reaches the page behind it.
//
//   data-opens="ID"     on a button: opens that sheet, over any that is open
//   data-closes         on a button: closes the sheet that it is in
//   data-borrows="ID"   on a sheet: it holds that part of the page for as long as it is open
//   data-stays-open     on a sheet: regions.js opens it again when its region is redrawn
//
// A sheet that has opened dispatches a bubbling "sheet-opened".
let pressedOutside = false;

/** The sheet that takes taps now, or else the page. A backdrop counts as its dialog. */
export const frontmost = () =>
  document.elementFromPoint(0, 0)?.closest("dialog[open]") ?? document.body;

export function openSheet(sheet) {
  if (!sheet || sheet.open) return;
  if (sheet.dataset.borrows) borrow(sheet, document.getElementById(sheet.dataset.borrows));
  for (const refusal of sheet.querySelectorAll(".refusal")) refusal.textContent = "";
  for (const form of sheet.querySelectorAll("form")) form.reset();
  // On the sheet itself, because iOS sends no click to an element that has no listener.
  sheet.addEventListener("click", closeIfOutside);
  sheet.showModal();
  sheet.dispatchEvent(new Event("sheet-opened", { bubbles: true }));
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
}

function borrow(sheet, part) {
  if (sheet.contains(part)) return;
  const place = document.createComment("");
  part.replaceWith(place);
  sheet.append(part);
  sheet.addEventListener("close", function giveBack() {
    // The event comes late, and the sheet may have been opened again since.
    if (sheet.open) return;
    sheet.removeEventListener("close", giveBack);
    place.replaceWith(part);
  });
}

function isOnBackdrop({ target, clientX: x, clientY: y }) {
  if (!target.matches("dialog")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

// A drag that starts inside, as when selecting text, is no tap outside.
function closeIfOutside(event) {
  if (pressedOutside && isOnBackdrop(event)) event.target.close();
}

document.addEventListener("pointerdown", (event) => {
  pressedOutside = isOnBackdrop(event);
});

// On the window, so that every other listener has seen the button where it was tapped.
addEventListener("click", ({ target }) => {
  target.closest("[data-closes]")?.closest("dialog")?.close();
  const opener = target.closest("[data-opens]");
  if (opener) openSheet(document.getElementById(opener.dataset.opens));
});
