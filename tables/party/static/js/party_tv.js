// A party's big screen: its sound, and the leaderboard's rows sliding to their new places.

import { remember } from "./memory.js";
import { hasBeenTapped, play } from "./sounds.js";
import { isOn } from "./switches.js";
import { words } from "./words.js";
import "./awaited.js";
import "./ticks.js";

const FURTHEST_SLIDE = 10;

const button = Object.assign(document.createElement("button"), {
  className: "switch tv-sound",
  textContent: words.sound,
});
button.setAttribute("role", "switch");
document.querySelector("main").append(button);

// A remote's OK then presses it at once.
button.focus();

// A browser plays nothing until it has been tapped, so the switch starts off.
const show = (on) => button.setAttribute("aria-checked", on);
show(false);
document.addEventListener("click", ({ target }) => {
  if (target === button) remember("sound", button.getAttribute("aria-checked") !== "true");
  show(isOn("sound") && hasBeenTapped());
  if (target === button) play("chips");
});

document.addEventListener("regions-replaced", () => {
  for (const move of document.querySelectorAll(".board [data-moved]")) {
    const rows = Math.min(move.dataset.moved, FURTHEST_SLIDE);
    move.closest("li").style.setProperty("--from", move.matches(".up") ? rows : -rows);
  }
});
