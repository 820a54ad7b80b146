// Calls a player whose turn has come: a gold frame and a banner, the tab's title, a chime and a buzz.
// That, or a text marked data-urgent, also shows in the title and in any sheet that is open.
import { hasBeenTapped, play } from "./sounds.js";
import { isOn } from "./switches.js";

const title = document.title;
const table = document.getElementById("table");
const banner = document.getElementById("your-turn");
const withOthers = !("solo" in table.dataset);
const isMyTurn = () => withOthers && document.querySelector("[data-turn]") !== null;
let called = isMyTurn();

function call() {
  const mine = isMyTurn();
  const urgent = (mine ? banner : document.querySelector("[data-urgent]"))?.textContent;
  document.title = urgent ? `● ${urgent} · ${title}` : title;
  table.style.setProperty("--urgent", urgent ? JSON.stringify(urgent) : null);
  table.toggleAttribute("data-my-turn", mine);
  if (mine !== called) banner.hidden = !mine;
  if (mine && !called) {
    play("turn");
    if (isOn("vibration") && hasBeenTapped()) navigator.vibrate?.([90, 60, 90]);
  }
  called = mine;
}

document.addEventListener("regions-replaced", call);
// The banner lies over the title, and has done its work once the player stirs.
for (const stir of ["click", "keydown"]) document.addEventListener(stir, () => (banner.hidden = true));
banner.hidden = !called;
call();
