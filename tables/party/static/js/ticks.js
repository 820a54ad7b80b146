// Ticks away the last ten seconds of the final countdown and, on the big screen, of a round.
import { play } from "./sounds.js";

document.addEventListener("second-passed", ({ target: clock, detail: seconds }) => {
  const isHeard = clock.matches(".drumroll .short, .in-play .short");
  if (isHeard && seconds > 0 && !document.hidden) play("tick");
});
