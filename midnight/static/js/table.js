// A table's page. The server decides and draws; this only connects the parts.
import { sendTapsWith } from "./commands.js";
import { dismissMoment } from "./cues.js";
import { send } from "./live.js";
import "./awake.js";
import "./colours.js";
import "./deals.js";
import "./dialogs.js";
import "./dice.js";
import "./double_taps.js";
import "./invite.js";
import "./stepper.js";
import "./turn.js";

sendTapsWith((command) => {
  dismissMoment();
  return send(command);
});
