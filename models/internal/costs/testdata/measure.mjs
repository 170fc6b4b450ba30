// Measures the table in costs.go: each snippet runs first thing in a fresh process or page.
// usage: node measure.mjs node|CHROME_BINARY [RUNS] [NAME_PATTERN]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [runtime = 'node', runs = '15', pattern = ''] = process.argv.slice(2);
const firstRequire = (name) => [`require ${name}`, ['', `require('${name}')`]];
const firstGlobal = (name) => [`global ${name}`, ['', name]];
const numbers = 'const a = Array.from({ length: 2e5 }, (_, i) => (i * 7919) % 100003)';

// Each is a preparation and the code that is timed.
const common = {
  'first log': ['', 'console.log("a")'],
  'second log': ['console.log("a")', 'console.log("b")'],
  '1000 logs': ['console.log("a")', 'for (let i = 0; i < 1000; i++) console.log("line", i)'],
  'first object logged': ['console.log("a")', 'console.log({ a: [1] })'],
  'first timer': ['', 'setTimeout(() => {}, 1)'],
  'second timer': ['setTimeout(() => {}, 1)', 'setTimeout(() => {}, 2)'],
  '1000 timers': ['', 'for (let i = 0; i < 1000; i++) setTimeout(() => {}, 1)'],
  'first locale': ['', '(1234.5).toLocaleString()'],
  'first date text': ['', 'String(new Date())'],
  '1e4 turns': ['', 'let s = 0; for (let i = 0; i < 1e4; i++) s += i % 7'],
  '1e5 turns': ['', 'let s = 0; for (let i = 0; i < 1e5; i++) s += i % 7'],
  '1e6 turns': ['', 'let s = 0; for (let i = 0; i < 1e6; i++) s += i % 7'],
  '1e7 turns': ['', 'let s = 0; for (let i = 0; i < 1e7; i++) s += Math.sqrt(i)'],
  'fib 27': ['const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2))', 'fib(27)'],
  '1e5 objects': ['', 'const a = []; for (let i = 0; i < 1e5; i++) a.push({ i, s: "n" + i })'],
  '1e5 map entries': ['', 'const m = new Map(); for (let i = 0; i < 1e5; i++) m.set(i, i)'],
  'sort 2e5': [numbers, 'a.sort((x, y) => x - y)'],
  'join 2e5': [numbers, 'a.join()'],
  'stringify 2e5': [numbers, 'JSON.stringify(a)'],
  'parse 2e5': [`${numbers}, s = JSON.stringify(a)`, 'JSON.parse(s)'],
  '100 scans of 2e5': [numbers, 'for (let i = 0; i < 100; i++) a.indexOf(-1)'],
  'fill 2e7 bytes': ['', 'new Uint8Array(2e7).fill(1)'],
};
const nodeOnly = {
  'first error after log': ['console.log("a")', 'console.error("b")'],
  'first immediate': ['', 'setImmediate(() => {})'],
  'first stat': ['const fs = require("fs")', 'fs.stat(".", () => {})'],
  'first readFile': ['const fs = require("fs")', 'fs.readFile(__filename, () => {})'],
  'first file stream': ['const fs = require("fs"); require("stream"); fs.stat(".", () => {})', 'fs.createReadStream(__filename)'],
  'first readFileSync': ['const fs = require("fs")', 'fs.readFileSync(__filename)'],
  '100 readFileSync': ['const fs = require("fs")', 'for (let i = 0; i < 100; i++) fs.readFileSync(__filename)'],
  '100 writeFileSync': ['const fs = require("fs")', 'for (let i = 0; i < 100; i++) fs.writeFileSync(__filename + i, "a")'],
  'require a file': ['', 'require("./empty.js")'],
  'log after net': ['require("net")', 'console.log("a")'],
  'log after stream': ['require("stream")', 'console.log("a")'],
  'hash 2e7 bytes': ['const h = require("crypto").createHash("sha256"), b = Buffer.alloc(2e7)', 'h.update(b).digest()'],
  ...Object.fromEntries('assert crypto dns fs/promises http net os perf_hooks readline stream string_decoder timers/promises util worker_threads zlib'.split(' ').map(firstRequire)),
  ...Object.fromEntries('performance AbortController MessageChannel structuredClone TextEncoder'.split(' ').map(firstGlobal)),
};
const chromeOnly = {
  '2000 rows': ['', 'const ul = document.createElement("ul"); for (let i = 0; i < 2000; i++) ul.appendChild(document.createElement("li")).textContent = i'],
  'first row': ['', 'document.body.appendChild(document.createElement("div")).textContent = "row"'],
  '20000 rows': ['', 'for (let i = 0; i < 20000; i++) document.body.appendChild(document.createElement("div")).textContent = "row " + i'],
  '5000 rows of markup': ['', 'document.body.innerHTML = "<div>row</div>".repeat(5000)'],
};

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'costs-'));
fs.writeFileSync(path.join(folder, 'empty.js'), '');

function inNode([before, timed]) {
  const file = path.join(folder, 'timed.js');
  fs.writeFileSync(file, `const now = process.hrtime.bigint; now(); ${before}; const t = now(); { ${timed} }
    const took = now() - t; console.log(Number(took) / 1e6)`);
  return Number(execFileSync(process.execPath, [file], { encoding: 'utf8', env: {}, stdio: 'pipe' }).trim().split('\n').at(-1));
}

function inChrome([before, timed]) {
  const file = path.join(folder, 'timed.html');
  fs.writeFileSync(file, `<body><script>performance.now(); ${before}; const t = performance.now(); { ${timed} }
    document.title = performance.now() - t; document.body.remove()</script>`);
  const page = execFileSync(runtime, ['--no-sandbox', '--disable-background-networking', '--dump-dom', `file://${file}`], { encoding: 'utf8', stdio: 'pipe' });
  return Number(/<title>(.*)<\/title>/.exec(page)[1]);
}

const [time, snippets] = runtime === 'node' ? [inNode, { ...common, ...nodeOnly }] : [inChrome, { ...common, ...chromeOnly }];
for (const [name, snippet] of Object.entries(snippets).filter(([each]) => new RegExp(pattern).test(each))) {
  const times = Array.from({ length: Number(runs) }, () => time(snippet)).sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(2).padStart(8);
  console.log(name.padEnd(26), 'least', at(0), 'median', at(0.5), '90%', at(0.9), 'ms');
}
fs.rmSync(folder, { recursive: true });
