// A table's page. The server decides and draws; this only connects the parts.
import { setTableTime } from "./clocks.js";
import { sendTapsWith } from "./commands.js";
import { dismissMoment, showCues } from "./cues.js";
import { replaceRegions, appendToLog } from "./regions.js";
import { connect } from "./socket.js";
import "./dialogs.js";
import "./dice.js";
import "./invite.js";
import "./stepper.js";

const table = document.getElementById("table");
const banner = document.getElementById("connection");

setTableTime(Number(table.dataset.now));

const send = connect({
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
  onState(state) {
    table.dataset.connection = state;
    banner.textContent = state === "lost" ? "Reconnecting…" : "";
  },
});

sendTapsWith((command) => {
  dismissMoment();
  return send(command);
});

// The back button can bring this page back from the browser's cache, long out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
