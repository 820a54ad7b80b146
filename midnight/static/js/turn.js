// Calls a player whose turn has come: the tab's title, a chime and a buzz.
import { play } from "./sounds.js";
import { isOn } from "./switches.js";

const title = document.title;
const withOthers = !("solo" in document.getElementById("table").dataset);
const isMyTurn = () => withOthers && document.querySelector("[data-turn]") !== null;
let called = isMyTurn();

function call() {
  const mine = isMyTurn();
  document.title = mine ? `● Your turn · ${title}` : title;
  if (mine && !called) {
    play("turn");
    if (isOn("vibration") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
  }
  called = mine;
}

document.addEventListener("regions-replaced", call);
call();
