// With real dice, a digit typed anywhere goes to the field for the score.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input")) return;
  if (!/^\p{Nd}$/u.test(event.key) || document.querySelector("dialog[open]")) return;
  // The browser then types it where the focus has gone.
  document.getElementById("typed-score")?.focus();
});

// On the window, so that the score has been sent. The next one may be begun before the answer comes.
addEventListener("submit", ({ target }) => target.querySelector("#typed-score") && target.reset());
