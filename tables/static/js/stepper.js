// The − and + beside a number move it along the steps that the server gave.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const stepper = button.closest("[data-steps]");
  const field = stepper.querySelector("input");
  const steps = JSON.parse(stepper.dataset.steps);
  const value = Number(field.value) || Number(field.defaultValue);
  const next = button.dataset.step > 0 ? steps.find((step) => step > value) : steps.findLast((step) => step < value);
  if (next === undefined) return;
  field.value = next;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
