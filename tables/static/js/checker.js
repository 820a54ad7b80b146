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

/** Whether the seed is the promised one, and each roll with whether it follows from the seed. */
export function check({ round, hash, seed, entropy, rolls }) {
  const key = fromHex(seed);
  const mixed = Object.entries(entropy).sort(([one], [other]) => one - other).map((pair) => pair.join("=")).join(",");
  const met = new Set();
  return {
    promised: toHex(sha256(key)) === hash,
    rolls: rolls.map(({ seat, roll, faces }) => {
      const name = `${mixed}:${round}:${seat}:${roll}`;
      const follows = !met.has(name) && faces.every((shown, die) => shown === face(key, `${name}:${die}`));
      met.add(name);
      return { seat, roll, faces, follows };
    }),
  };
}
