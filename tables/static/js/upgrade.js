// Takes a new release by reloading the page. The game is on the server, so only what the player
// is in the middle of could be lost, and the reload waits for that to be over.
const CHECK_EVERY = 250;
// While two releases serve side by side, a reload may well land on the other one again.
const YOUNGEST_PAGE = 5000;
const IN_THE_MIDDLE = "dialog[open], button.die[aria-pressed=true], .moment";

let timer = 0;

function isTyping(field) {
  const shown = field.getClientRects().length > 0;
  return shown && (field === document.activeElement || field.value !== field.defaultValue);
}

function isHarmless() {
  const fields = [...document.querySelectorAll("input, textarea")];
  return !(document.querySelector(IN_THE_MIDDLE) || fields.some(isTyping));
}

export function reloadWhenHarmless() {
  clearTimeout(timer);
  if (performance.now() > YOUNGEST_PAGE && isHarmless()) location.reload();
  else timer = setTimeout(reloadWhenHarmless, CHECK_EVERY);
}
