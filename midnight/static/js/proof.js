// Check these dice: fetches a finished round's record, checks it here, and shows what was found.
import { check } from "./checker.js";
import { promiseFor, shownIn } from "./deals.js";

const sheet = document.getElementById("proof");
const part = (name) => sheet.querySelector(`[data-part=${name}]`);
const lastRound = () => Number(document.querySelector("[data-hash]").dataset.finished);
let round = 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function rollRow({ seat, faces, follows }, names) {
  const dice = element("span", "few", ...faces.map((face) => element("i", `die d${face}`)));
  Object.assign(dice, { role: "img", ariaLabel: faces.join(" ") });
  return element("li", follows ? "good" : "bad", element("bdi", "", names[seat] ?? "The dealer"), dice);
}

/** The names of the template's sentences that are true of this record. */
function findings(record, { promised, rolls }) {
  const mine = promiseFor(round);
  const seen = shownIn(round);
  const recorded = new Set(rolls.map(({ seat, roll, faces }) => JSON.stringify([seat, roll, faces])));
  const found = [
    !promised || (mine && mine.hash !== record.hash) ? "bad-seed" : mine ? "good-seed" : "unknown-seed",
    record.round === round && rolls.every(({ follows }) => follows) ? "good-rolls" : "bad-rolls",
    Object.values(record.entropy).includes(mine?.entropy) ? "good-bytes" : "unknown-bytes",
    !seen.length ? "unknown-shown" : seen.every((draw) => recorded.has(JSON.stringify(draw))) ? "good-shown" : "bad-shown",
  ];
  const worst = ["bad", "unknown", "good"].find((kind) => found.some((name) => name.startsWith(kind)));
  return [...found, `${worst}-verdict`, "record"];
}

function say(names) {
  for (const line of sheet.querySelectorAll("[data-says]")) line.hidden = !names.includes(line.dataset.says);
}

async function show(wanted) {
  round = wanted;
  say(round ? [] : ["none-yet"]);
  if (!round) return;
  const address = `${sheet.dataset.records}${round}.json`;
  const record = await fetch(address).then((response) => response.json()).catch(() => null);
  if (wanted !== round) return;
  if (!record) return say(["no-record"]);
  const result = check(record);
  for (const name of ["round", "hash", "seed"]) part(name).textContent = record[name];
  part("rolls").replaceChildren(...result.rolls.map((roll) => rollRow(roll, record.names)));
  part("download").href = address;
  part("earlier").disabled = round === 1;
  part("later").disabled = round === lastRound();
  say(findings(record, result));
}

export function openProof() {
  document.getElementById("menu").togglePopover(false);
  sheet.showPopover();
  show(lastRound());
}

part("earlier").addEventListener("click", () => show(round - 1));
part("later").addEventListener("click", () => show(round + 1));
