// A big screen's language picker, worked with a remote's arrows and OK. It must run in Chromium 68.
const [LEFT, DOWN] = [37, 40];
const picker = document.getElementById("languages");
export const globe = document.getElementById("globe");

/** An arrow moves the focus among the controls in `area`, which stand in so many columns. */
export function step(event, area, columns = 1) {
  if (event.keyCode < LEFT || event.keyCode > DOWN || event.altKey || event.metaKey) return;
  event.preventDefault();
  const controls = Array.from(area.querySelectorAll("a, button"));
  const along = document.dir === "rtl" ? -1 : 1;
  const way = [-along, -columns, along, columns][event.keyCode - LEFT];
  const place = controls.indexOf(document.activeElement) + way;
  controls[(place + controls.length) % controls.length].focus({ preventScroll: true });
}

globe.addEventListener("click", () => picker.showModal());
picker.querySelector("[data-closes]").addEventListener("click", () => picker.close());
picker.addEventListener("keydown", (event) => {
  event.stopPropagation();
  step(event, picker, 2);
});
