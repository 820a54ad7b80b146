// Choosing one's avatar or the colour of one's dice, at home or at a table.

import { whyFormFailed } from "./failures.js";
import { refreshAfterChange } from "./left_open.js";

async function save(picker, { name, value }) {
  const body = new URLSearchParams({ [name]: value });
  for (const field of ["csrfmiddlewaretoken", "page_key"]) {
    body.set(field, document.querySelector(`[name=${field}]`).value);
  }
  const response = await fetch(picker.dataset.postsTo, { method: "POST", body }).catch(() => null);
  return response?.ok
    ? response.text()
    : whyFormFailed(response?.status ?? 0, response?.headers.get("X-Refusal"));
}

document.addEventListener("click", async ({ target }) => {
  const choice = target.closest(".swatches button");
  if (!choice) return;
  const picker = choice.closest("dialog");
  const refusal = await save(picker, choice);
  picker.querySelector(".refusal").textContent = refusal;
  if (refusal) return;
  picker.close();
  document.querySelector(`[data-opens=${picker.id}]`).focus();
  refreshAfterChange();
});
