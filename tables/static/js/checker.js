// Checks a round's record as docs/dice.md describes, trusting nothing that the server says of it.
import { hmac, sha256 } from "./sha256.js";

const fromHex = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));
const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function face(seed, die) {
  for (let block = 0; ; block++) {
    const fair = hmac(seed, new TextEncoder().encode(`${die}:${block}`)).find((byte) => byte < 252);
    if (fair !== undefined) return (fair % 6) + 1;
  }
}

const isHex = (text, length) => typeof text === "string" && new RegExp(`^[0-9a-f]{${length}}$`).test(text);
const isRoll = ({ seat, roll, faces }) =>
  [seat, roll, ...faces].every(Number.isInteger) && faces.length >= 1 && faces.length <= 6;
const isPart = ({ hash, seed, rolls }) => isHex(hash, 64) && isHex(seed, 64) && rolls.every(isRoll);
/** A round that was restored from a backup has a part for each of its seeds. */
const partsOf = (record) => [record, ...(record.continued === undefined ? [] : record.continued)];

export function isRecord(record) {
  try {
    const isBytes = ([seat, added]) => /^-?\d+$/.test(seat) && isHex(added, 32);
    const hasBytes = !Array.isArray(record.entropy) && Object.entries(record.entropy).every(isBytes);
    return record.format === 1 && Number.isInteger(record.round) && hasBytes && partsOf(record).every(isPart);
  } catch {
    return false;
  }
}

/** Whether each seed is the promised one, and each roll with whether it follows from its seed. */
export function check(record) {
  const mixed = Object.entries(record.entropy).sort(([one], [other]) => one - other).map((pair) => pair.join("=")).join(",");
  const met = new Set();
  return {
    promised: partsOf(record).every(({ hash, seed }) => toHex(sha256(fromHex(seed))) === hash),
    rolls: partsOf(record).flatMap(({ seed, rolls }) =>
      rolls.map(({ seat, roll, faces }) => {
        const name = `${mixed}:${record.round}:${seat}:${roll}`;
        const follows = !met.has(name) && faces.every((shown, die) => shown === face(fromHex(seed), `${name}:${die}`));
        met.add(name);
        return { seat, roll, faces, follows };
      }),
    ),
  };
}
