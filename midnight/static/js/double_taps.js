// A tap often puts another button under the finger, and the second half of a double tap would press it.
const DOUBLE_TAP = 350;
const GIVES_WAY = ":is(.main, .kick, .roster .round, [popovertarget])[data-command], dialog [data-command] .pair button";
const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
let timer = 0;

function cover(button) {
  const place = button.getBoundingClientRect();
  for (const side of ["left", "top", "width", "height"]) shield.style[side] = `${place[side]}px`;
  document.body.append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), DOUBLE_TAP);
}

// In the capture phase, while a button that closes its sheet still has a place.
document.addEventListener(
  "click",
  ({ target, detail: taps }) => {
    if (target === shield) return;
    const button = taps ? target.closest(GIVES_WAY) : null;
    if (button) cover(button);
    else shield.remove();
  },
  { capture: true },
);

// The focus stays where the first tap left it.
shield.addEventListener("mousedown", (event) => event.preventDefault());
