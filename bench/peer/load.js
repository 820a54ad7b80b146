// node load.js --tables N --seconds S [--store memory|flatfile|postgres] [--pg-url URL]
//              [--port 19010] [--warmup 3]
// Starts server.js, plays N four-seat matches in a closed loop, prints one JSON line. Linux only.
'use strict';
const { fork, execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { parseArgs } = require('node:util');

const MS_PER_TICK = 1000 / Number(execFileSync('getconf', ['CLK_TCK']));
const round = (x, digits) => Number(x.toFixed(digits));
const rssKb = (pid) => Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
const stat = (pid) => fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ').map(Number);
const cpuMs = (pid) => { const f = stat(pid); return (f[11] + f[12]) * MS_PER_TICK; };

// connect(table, seat, onUpdate) resolves to send(version); onUpdate(version) reports a delivery.
async function measure({ pid, tables, seconds, warmup, connect }) {
  // What a server loads for its first visitors is no socket's cost.
  for (let seat = 0; seat < 4; seat++) await connect(tables, seat, () => {});
  const rssEmpty = rssKb(pid);
  const all = Array.from({ length: tables }, (_, id) => ({ id, version: 0, seats: [] }));
  const waiting = [...all];
  await Promise.all(Array.from({ length: 16 }, async () => {
    for (let t; (t = waiting.pop());) {
      for (let seat = 0; seat < 4; seat++) {
        t.seats[seat] = await connect(t.id, seat, (version) => {
          if (version !== t.version + 1) throw new Error(`table ${t.id}: got ${version} after ${t.version}`);
          t.got |= 1 << seat;
          if (t.got === 15) { t.version = version; t.done(); }
        });
      }
    }
  }));
  await sleep(300);
  const rssIdle = rssKb(pid);

  // Every phase starts idle and ends drained, so all CPU counted belongs to moves counted.
  async function play(duration) {
    const latencies = [];
    const start = performance.now();
    await Promise.all(all.map(async (t) => {
      while (performance.now() - start < duration * 1000) {
        const sent = performance.now();
        t.got = 0;
        await new Promise((done) => { t.done = done; t.seats[(t.version >> 2) & 3](t.version); });
        latencies.push(performance.now() - sent);
      }
    }));
    const elapsed = performance.now() - start;
    // boardgame.io stores a move after broadcasting it: wait for the server to go quiet.
    for (let before = -1, i = 0; i < 30 && cpuMs(pid) !== before; i++) { before = cpuMs(pid); await sleep(100); }
    return { latencies: Float64Array.from(latencies).sort(), elapsed };
  }
  await play(warmup);
  const cpuBefore = cpuMs(pid);
  const { latencies, elapsed } = await play(seconds);
  const cpu = cpuMs(pid) - cpuBefore;
  const moves = latencies.length;
  return {
    tables,
    cpu_ms_per_move: round(cpu / moves, 3),
    moves_per_s: round(moves / elapsed * 1000, 0),
    p50_ms: round(latencies[Math.floor(moves * 0.5)], 1),
    p99_ms: round(latencies[Math.floor(moves * 0.99)], 1),
    rss_mb: round(rssKb(pid) / 1024, 1),
    rss_kb_per_socket: round((rssIdle - rssEmpty) / tables / 4, 1),
    moves,
  };
}

async function main() {
  const { io } = require('socket.io-client');
  const defaults = { tables: '25', seconds: '8', warmup: '3', store: 'memory', port: '19010', 'pg-url': '' };
  const { values: args } = parseArgs({
    options: Object.fromEntries(Object.entries(defaults).map(([k, v]) => [k, { type: 'string', default: v }])),
  });
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), 'midnight-peer-'));
  const server = fork(path.join(__dirname, 'server.js'), {
    env: { PATH: process.env.PATH, NODE_ENV: 'production', PORT: args.port, STORE: args.store, DATA_DIR: dataDir, PG_URL: args['pg-url'] },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  process.on('exit', () => { server.kill('SIGKILL'); fs.rmSync(dataDir, { recursive: true, force: true, maxRetries: 5 }); });
  server.on('exit', () => { throw new Error('the server exited'); });
  setTimeout(() => { throw new Error('the run stalled'); }, (Number(args.seconds) + Number(args.warmup) + 90) * 1000);
  await once(server, 'message');

  const run = Date.now().toString(36);
  let updateBytes = 0;
  const connect = (table, seat, onUpdate) => new Promise((resolve, reject) => {
    const matchID = `${run}-${table}`;
    const playerID = String(seat);
    const socket = io(`http://127.0.0.1:${args.port}/dice`, {
      transports: ['websocket'], forceNew: true, reconnection: false, perMessageDeflate: false,
    });
    socket.on('connect_error', reject);
    socket.on('disconnect', (why) => { throw new Error(`a seat was disconnected: ${why}`); });
    socket.on('connect', () => socket.emit('sync', matchID, playerID, undefined, 4));
    socket.on('update', (_, state) => {
      if (table === 0 && seat === 0) updateBytes = JSON.stringify(state).length;
      onUpdate(state._stateID);
    });
    socket.once('matchData', () => resolve((version) => {
      const move = version % 4 < 3 ? { type: 'roll', args: [[0, 2]] } : { type: 'score', args: [] };
      socket.emit('update', { type: 'MAKE_MOVE', payload: { ...move, playerID } }, version, matchID, playerID);
    }));
  });
  const result = await measure({
    pid: server.pid, tables: Number(args.tables), seconds: Number(args.seconds), warmup: Number(args.warmup),
    connect,
  });
  console.log(JSON.stringify({ ...result, update_bytes: updateBytes }));
  process.exit(0);
}

main();
