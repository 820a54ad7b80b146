// A party's big screen: its sound, and the leaderboard's rows sliding to their new places.

import { remember } from "./memory.js";
import { hasBeenTapped, play } from "./sounds.js";
import { isOn } from "./switches.js";

const FURTHEST_SLIDE = 10;

const button = Object.assign(document.createElement("button"), {
  className: "switch tv-sound",
  textContent: "Sound",
});
button.setAttribute("role", "switch");
document.querySelector("main").append(button);

// A browser plays nothing until it has been tapped, so the switch starts off.
const show = (on) => button.setAttribute("aria-checked", on);
show(false);
document.addEventListener("click", ({ target }) => {
  if (target === button) remember("sound", button.getAttribute("aria-checked") !== "true");
  show(isOn("sound") && hasBeenTapped());
  if (target === button) play("chips");
});

let lastSecond;
setInterval(() => {
  const second = document.querySelector(".show:not(.interval) .clock.short")?.textContent;
  if (second && second !== lastSecond) play("keep");
  lastSecond = second;
}, 100);

document.addEventListener("regions-replaced", () => {
  for (const move of document.querySelectorAll(".board [data-moved]")) {
    const rows = Math.min(move.dataset.moved, FURTHEST_SLIDE);
    move.closest("li").style.setProperty("--from", move.matches(".up") ? rows : -rows);
  }
});
