// Keeps a page showing the table as it is now.
import { setTableTime } from "./clocks.js";
import { showCues } from "./cues.js";
import { replaceRegions, appendToLog } from "./regions.js";
import "./resizing.js";
import { connect } from "./socket.js";
import { reloadWhenHarmless } from "./upgrade.js";

const table = document.getElementById("table");
const banner = document.getElementById("connection");

setTableTime(Number(table.dataset.now));

export const send = connect({
  path: table.dataset.socket,
  release: table.dataset.release,
  version: () => table.dataset.version,
  // Updates are drawn with htmx, which comes late if its first request failed.
  ready: new Promise((start) => (window.htmx ? start() : document.addEventListener("htmx:load", start))),
  onMessage(message) {
    if (message.outdated) reloadWhenHarmless();
    if (message.type === "Changed") {
      table.dataset.version = message.version;
      replaceRegions(message.regions);
      appendToLog(message.log);
      showCues(message.cues);
    }
    setTableTime(message.now);
  },
  onState(state, reason = "Reconnecting…") {
    table.dataset.connection = state;
    const text = state === "lost" ? reason : "";
    // A screen reader would speak the same words again.
    if (banner.textContent !== text) banner.textContent = text;
    if (state === "live") document.dispatchEvent(new Event("connected"));
  },
});

// The back button can bring this page back from the browser's cache, long out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
