// The home page. A name is saved as soon as it has been typed, as the colour beside it is.
import "./appearance.js";
import "./dialogs.js";
import { tellServer } from "./calendar.js";
import { refreshAfterChange } from "./left_open.js";
import { refusalIn } from "./words.js";

const name = document.getElementById("name");
const { form } = name;
const { shown } = form.elements;
const refusal = document.getElementById("name-refusal");
let saving = Promise.resolve();

if (tellServer()) refreshAfterChange();

async function save() {
  const typed = name.value;
  if (typed === shown.value) return;
  const request = {
    method: "POST",
    body: new URLSearchParams(new FormData(form)),
    keepalive: true,
  };
  const response = await fetch(form.dataset.savesName, request).catch(() => null);
  if (response?.status === 409) refusal.textContent = refusalIn(response.headers.get("X-Refusal"));
  if (!response?.ok) return; // The name is sent again with whatever is tapped next.
  refusal.innerHTML = await response.text();
  name.setAttribute("aria-invalid", Boolean(refusal.textContent));
  if (!refusal.textContent) shown.value = typed;
}

name.addEventListener("change", () => {
  saving = save();
});
document.addEventListener("visibilitychange", () => document.hidden && save());

// The other side of home and the You tab are drawn with the saved name, so their links wait for it.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("nav a");
  if (!link || name.value === shown.value) return;
  event.preventDefault();
  await saving;
  if (!refusal.textContent) location.assign(link.href);
});
