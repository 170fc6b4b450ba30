// Measures the table in node.go: each snippet runs first thing in a fresh process, and calls done with its milliseconds.
// usage: node measure-loop.js [RUNS]
const { execFileSync } = require('node:child_process');

const snippets = {
  'start the pool': 'let t = now(); fs.stat(".", () => {}); const first = now() - t; t = now(); fs.stat(".", () => {}); done(first - (now() - t))',
  'first trips': 'fs.readFile(process.execPath + "-absent", () => { const t = now(); fs.readFile(process.argv[1], () => done((now() - t) / 4)) })',
  'first socket calls': `const net = require('net'), t = now(), server = net.createServer((peer) => peer.end()).listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1').on('end', () => { done((now() - t) / 6); server.close() }).resume() })`,
  'first turns': 'setImmediate(() => { let n = 0; const t = now(); (function turn() { if (n++ < 8) setImmediate(turn); else done((now() - t) / 8) })() })',
};
const preamble = `const fs = require('fs'), now = () => Number(process.hrtime.bigint()) / 1e6;
  const done = (ms) => process.on('exit', () => console.log(ms)); now();`;

for (const [name, snippet] of Object.entries(snippets)) {
  const measure = () => Number(execFileSync(process.execPath, ['-e', preamble + snippet, __filename], { encoding: 'utf8', env: {} }));
  const times = Array.from({ length: Number(process.argv[2] ?? 15) }, measure).sort((a, b) => a - b);
  console.log(`${name}: ${times[times.length >> 1].toFixed(3)} ms`);
}
