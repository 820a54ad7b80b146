// Choosing the colour of one's dice, at home or at a table.
const FAILED = "That did not go through. Check your connection, and try again.";

async function save(picker, colour) {
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ colour, csrfmiddlewaretoken });
  const response = await fetch(picker.dataset.postsTo, { method: "POST", body }).catch(() => null);
  return response?.ok ? response.text() : FAILED;
}

document.addEventListener("click", async ({ target }) => {
  const swatch = target.closest("[data-colour]");
  if (!swatch) return;
  const picker = swatch.closest("[popover]");
  const refusal = await save(picker, swatch.dataset.colour);
  picker.querySelector(".refusal").textContent = refusal;
  if (refusal) return;
  for (const other of picker.querySelectorAll("[data-colour]")) other.ariaPressed = other.id === swatch.id;
  document.querySelector(".my-die .die").className = swatch.querySelector(".die").className;
  picker.togglePopover(false);
  // The browser gives the focus back only from a sheet that was not opened from another.
  document.querySelector(".my-die").focus();
});
