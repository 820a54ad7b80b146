// Keeps a page showing the table as it is now.
import { setTableTime } from "./clocks.js";
import { showCues } from "./cues.js";
import { replaceRegions, appendToLog } from "./regions.js";
import { connect } from "./socket.js";

const table = document.getElementById("table");
const banner = document.getElementById("connection");

setTableTime(Number(table.dataset.now));

export const send = connect({
  path: table.dataset.socket,
  version: () => table.dataset.version,
  onMessage(message) {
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
    banner.textContent = state === "lost" ? reason : "";
    if (state === "live") document.dispatchEvent(new Event("connected"));
  },
});

// The back button can bring this page back from the browser's cache, long out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
