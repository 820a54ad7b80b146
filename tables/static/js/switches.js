// Sound and vibration, each on until it is switched off.
import { recall, remember } from "./memory.js";

export const isOn = (name) => recall(name) ?? true;

for (const button of document.querySelectorAll("[data-switch]")) {
  const name = button.dataset.switch;
  button.ariaChecked = isOn(name);
  button.hidden = name === "vibration" && !navigator.vibrate;
  button.addEventListener("click", () => {
    remember(name, !isOn(name));
    button.ariaChecked = isOn(name);
  });
}
