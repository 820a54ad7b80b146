// Sound and vibration, each on until it is switched off.
import { recall, remember } from "./memory.js";

export const isOn = (name) => recall(name) !== false;

for (const button of document.querySelectorAll("[data-switch]")) {
  const name = button.dataset.switch;
  button.setAttribute("aria-checked", isOn(name));
  button.hidden = name === "vibration" && !navigator.vibrate;
  button.addEventListener("click", () => {
    remember(name, !isOn(name));
    button.setAttribute("aria-checked", isOn(name));
  });
}
