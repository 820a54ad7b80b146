// A socket that looks after itself, and never keeps a tap for later.
import { LANGUAGE, refusalIn, words } from "./words.js";

const SILENCE = 8000; // The server says something at least every six seconds.
const REPLY_WITHIN = 5000;
const WAKE_WITHIN = 800;
const RETRIES = [0, 300, 1000, 2000];
const TURNED_AWAY_FOR = 10000;
const SIGNED_OUT = 4401;
const NO_SUCH_TABLE = 4404;
const ASKS_WHY_EVERY = 3; // Sockets in a row that never opened.

/** Gives a function that sends a command, and resolves to the reason if it was refused. */
export function connect({ path, release, version, ready, onMessage, onState }) {
  let socket = null;
  let state = "opening";
  let failures = 0;
  let unopened = 0;
  let timer = 0;
  const waiting = []; // Commands not yet answered, oldest first.

  function setState(next, reason) {
    if (next !== state || reason) onState((state = next), reason);
  }

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}?version=${version()}&release=${release}&${LANGUAGE}`);
    unopened++;
    socket.onopen = () => (unopened = 0);
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = closed;
    after(SILENCE, lose);
  }

  function closed({ code }) {
    if (code === SIGNED_OUT) location.replace(`/signed-out?table=${path}`);
    else if (code === NO_SUCH_TABLE) location.reload();
    else lose();
  }

  function receive(message) {
    if (message.type === "TurnedAway") return turnAway(message.reason);
    failures = 0;
    after(SILENCE, lose);
    if (message.type === "Queued") return goOffline();
    if (message.type === "Reply") return reply(message.refused);
    if (message.type === "Heartbeat" && message.token) socket.send(JSON.stringify({ type: "Echo", token: message.token }));
    if (message.replies) reply(null);
    onMessage(message);
    if (state === "opening") waiting.forEach(({ text }) => socket.send(text));
    if (state !== "live" && document.hidden) tellIfShowing();
    setState("live");
  }

  // The server sends a player a notice only while none of their pages at the table is showing.
  function tellIfShowing() {
    socket.send(JSON.stringify({ type: "Showing", on: !document.hidden }));
  }

  function reply(refused) {
    if (waiting.length) waiting.shift().resolve(refused);
  }

  function goOffline() {
    // Only a live socket has sent what is waiting.
    waiting.splice(0).forEach(({ resolve }) => resolve(state === "live" ? words.noReply : words.offline));
    setState("lost");
  }

  function lose() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
      if (unopened && unopened % ASKS_WHY_EVERY === 0) askWhy();
    }
    goOffline();
    // The jitter keeps a whole room from knocking in the same instant after a restart.
    const pause = RETRIES[Math.min(failures++, RETRIES.length - 1)] * (0.75 + Math.random() / 2);
    after(pause, open);
  }

  // A browser hides why a socket failed. If a plain request gets through, its answer says why.
  async function askWhy() {
    const response = await fetch(`${path}?${LANGUAGE}`).catch(() => null);
    if (unopened) onState(state, (response && refusalIn(response.headers.get("X-Refusal"))) || undefined);
  }

  function turnAway(reason) {
    lose();
    setState("lost", reason);
    after(TURNED_AWAY_FOR, open);
  }

  // A sleeping phone's socket can die without a word, so ask it at once.
  function wake() {
    if (document.hidden) return;
    failures = 0;
    if (state === "lost") lose();
    else if (state === "live") {
      socket.send(JSON.stringify({ type: "Ping" }));
      after(WAKE_WITHIN, lose);
    }
  }

  document.addEventListener("visibilitychange", wake);
  document.addEventListener("visibilitychange", () => state === "live" && tellIfShowing());
  addEventListener("online", wake);
  addEventListener("offline", lose);
  ready.then(open);

  return (command) =>
    new Promise((resolve) => {
      if (state === "lost") return resolve(words.offline);
      // Only in the moment between a page's loading and its first socket does a tap wait.
      const text = JSON.stringify(command);
      waiting.push({ text, resolve });
      if (state === "live") socket.send(text);
      after(REPLY_WITHIN, lose);
    });
}
