// Notes each round's hash, answers it with random bytes, and notes the dice that are then shown.
import { send } from "./player_page.js";
import { recall, remember } from "./memory.js";

const ROUNDS_KEPT = 300;
const table = document.getElementById("table").dataset.socket;
const shown = new Map();
let stirred = null;

/** The hash that this browser saw before that round, and the bytes that it added. */
export const promiseFor = (round) => recall("deals")?.find((deal) => deal.table === table && deal.round === round);

/** Each roll of that round that this page was shown, as [seat, roll, faces]. */
export const shownIn = (round) => shown.get(round) ?? [];

function stir() {
  const promise = document.querySelector("[data-hash]");
  const round = Number(promise?.dataset.round);
  if (!promise || round === stirred) return;
  stirred = round;
  if (!promiseFor(round)) {
    const words = crypto.getRandomValues(new Uint32Array(4));
    const entropy = [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
    const earlier = recall("deals")?.slice(1 - ROUNDS_KEPT) ?? [];
    remember("deals", [...earlier, { table, round, hash: promise.dataset.hash, entropy }]);
  }
  send({ type: "Stir", round, entropy: promiseFor(round).entropy }).then((refused) => refused && (stirred = null));
}

function note(lines) {
  for (const [round, draw] of [...lines].flatMap((line) => JSON.parse(line.dataset.shown ?? "[]"))) {
    shown.set(round, [...shownIn(round), draw]).delete(round - ROUNDS_KEPT);
  }
}

document.addEventListener("regions-replaced", stir);
// Lines that catch up on rolls made while the page was closed or hidden were not seen being made.
const watching = () => !document.hidden && document.getElementById("table").dataset.connection === "live";
document.addEventListener("logged", ({ detail }) => watching() && note(detail));
stir();
