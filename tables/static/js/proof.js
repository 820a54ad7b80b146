// Check these dice: fetches a finished round's record, checks it here, and shows what was found.
import { check, isRecord } from "./checker.js";
import { isVoid, promiseFor, shownIn } from "./deals.js";
import { openSheet } from "./dialogs.js";
import { words } from "./words.js";

const sheet = document.getElementById("proof");
const part = (name) => sheet.querySelector(`[data-part=${name}]`);
const lastRound = () => Number(document.querySelector("[data-finished]").dataset.finished);
let round = 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function rollRow({ seat, faces, follows }, names) {
  const dice = element("span", "few", ...faces.map((face) => element("i", `die d${face}`)));
  dice.setAttribute("role", "img");
  dice.setAttribute("aria-label", faces.join(" "));
  const name = element("bdi", "", names[seat] ?? words.dealer);
  name.setAttribute("translate", seat in names ? "no" : "yes");
  return element("li", follows ? "good" : "bad", name, dice);
}

function howShown(seen, recorded) {
  if (!seen.every((draw) => recorded.has(JSON.stringify(draw)))) return "bad-shown";
  if (seen.length >= recorded.size) return "good-shown";
  return seen.length ? "unknown-part-shown" : "unknown-shown";
}

/** Those of a round's rolls that this page should have shown. Where all roll at once, they are its player's own. */
function meantForThisPage(rolls) {
  const [own] = shownIn(round)[0] ?? [];
  return own && "ownRollsOnly" in sheet.dataset ? rolls.filter(({ seat }) => seat === own) : rolls;
}

/** The names of the template's sentences that are true of this record. */
function findings(record, { promised, rolls }) {
  const noted = promiseFor(round);
  const mine = noted && !isVoid(noted, record.restore) ? noted : null;
  const seen = shownIn(round);
  const recorded = new Set(meantForThisPage(rolls).map(({ seat, roll, faces }) => JSON.stringify([seat, roll, faces])));
  const found = [
    !promised || (mine && mine.hash !== record.hash) ? "bad-seed" : mine ? "good-seed" : "unknown-seed",
    record.round === round && rolls.every(({ follows }) => follows) ? "good-rolls" : "bad-rolls",
    Object.values(record.entropy).includes(mine?.entropy) ? "good-bytes" : "unknown-bytes",
    howShown(seen, recorded),
    ...(record.continued?.length ? ["unknown-continued"] : []),
  ];
  if (!rolls.length) {
    const faults = found.filter((name) => name.startsWith("bad"));
    return [...faults, faults.length ? "bad-verdict" : "no-rolls", "record"];
  }
  if (noted?.replaced || (noted && !mine)) found.push("promised-again");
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
  if (!isRecord(record)) return say(["bad-verdict", "bad-record"]);
  const result = check(record);
  for (const name of ["round", "hash", "seed"]) part(name).textContent = record[name];
  const ownFirst = new Set([...meantForThisPage(result.rolls), ...result.rolls]);
  part("rolls").replaceChildren(...[...ownFirst].map((roll) => rollRow(roll, record.names)));
  part("download").href = address;
  part("earlier").disabled = round === 1;
  part("later").disabled = round === lastRound();
  say(findings(record, result));
}

sheet.addEventListener("sheet-opened", () => show(lastRound()));
part("earlier").addEventListener("click", () => show(round - 1));
part("later").addEventListener("click", () => show(round + 1));
part("again").addEventListener("click", () => show(round));
if (location.hash === "#proof" && document.querySelector("[data-finished]")) openSheet(sheet);
