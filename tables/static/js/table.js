// A table's page. The server decides and draws; this only connects the parts.
import { sendTapsWith } from "./commands.js";
import { dismissMoment } from "./cues.js";
import { send } from "./player_page.js";
import "./awake.js";
import "./appearance.js";
import "./confirm.js";
import "./deals.js";
import "./dice.js";
import "./failures.js";
import "./invite.js";
import "./left_open.js";
import "./no_tap.js";
import "./notifications.js";
import "./overtyping.js";
import "./proof.js";
import "./resizing.js";
import "./stepper.js";
import "./terms.js";
import "./turn.js";
import "./typed_score.js";
import "./venue.js";

sendTapsWith((command) => {
  dismissMoment();
  return send(command);
});
