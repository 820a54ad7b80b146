// Notes each round's hash, answers it with random bytes, and notes the dice that are then shown.
import { send } from "./player_page.js";
import { recall, remember } from "./memory.js";

const ROUNDS_KEPT = 300;
const table = document.getElementById("table").dataset.socket;
const shown = new Map();
let stirred = null;
let lastRestore = null;

/** The hash that this browser saw before that round, and the bytes that it added. */
export const promiseFor = (round) => recall("deals")?.findLast((deal) => deal.table === table && deal.round === round);

/** A restore from a backup gives the rounds to come new seeds, and so new promises. */
export const isVoid = (promise, restore) => (promise.restore ?? "") !== (restore ?? "");

/** Each roll of that round that this page was shown, as [seat, roll, faces]. */
export const shownIn = (round) => shown.get(round) ?? [];

function stir() {
  const promise = document.querySelector("[data-hash]");
  if (!promise) return;
  const round = Number(promise.dataset.round);
  const { hash, restore } = promise.dataset;
  if (restore !== lastRestore) {
    // The rounds that this page showed may have been undone, and will have other dice.
    shown.clear();
    [stirred, lastRestore] = [null, restore];
  }
  if (round === stirred) return;
  stirred = round;
  const noted = promiseFor(round);
  if (!noted || isVoid(noted, restore)) {
    const words = crypto.getRandomValues(new Uint32Array(4));
    const entropy = [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
    const earlier = recall("deals")?.slice(1 - ROUNDS_KEPT) ?? [];
    remember("deals", [...earlier, { table, round, hash, entropy, restore, replaced: Boolean(noted) }]);
  }
  send({ type: "AddEntropy", round, entropy: promiseFor(round).entropy }).then((refused) => refused && (stirred = null));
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
