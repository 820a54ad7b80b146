// The big screen, which only watches. All that it imports must run in Chromium 68.
import "./awake.js";
import { follow } from "./live.js";
import { step } from "./remote.js";

const STAGE = { width: 1280, height: 720 };
// A television cannot draw a hundred players' moves one by one, so it draws five times a second.
const REST = 200;

function fill() {
  const zoom = Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height);
  document.body.style.setProperty("--zoom", zoom);
}

const focus = (control) => control && control.focus({ preventScroll: true });

/** The focus stays on the element with the same id, since a remote cannot point at it again. */
function swap(region, html) {
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  region.innerHTML = html;
  focus((focused && document.getElementById(focused)) || region.querySelector("[autofocus]"));
}

document.addEventListener("keydown", (event) => step(event, document.querySelector("main")));
addEventListener("resize", fill);
fill();
// Before Chromium 79, only a form's controls obey this attribute.
focus(document.querySelector("[autofocus]"));
follow(swap, { rest: REST });
