// With real dice, a digit typed anywhere goes to the field for the score.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input")) return;
  if (!/^\p{Nd}$/u.test(event.key) || document.querySelector("dialog[open]")) return;
  // The browser then types it where the focus has gone.
  const field = document.getElementById("typed-score");
  field?.focus();
  field?.select();
});

// So that a score which is refused can be typed over.
document.addEventListener("submit", ({ target }) => target.querySelector("#typed-score")?.select());
