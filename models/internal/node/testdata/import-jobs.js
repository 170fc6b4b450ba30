// Prints the row of importjobs.go for the Node that runs it.
const { execFileSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const LIMIT = 60;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'import-jobs-'));
function write(name, source) {
  fs.writeFileSync(path.join(folder, name), source);
  return path.join(folder, name);
}

let jobs, round = 0;
function restart() {
  const mine = ++round;
  jobs = -1;
  (function step() { if (mine === round && ++jobs < LIMIT) queueMicrotask(step); })();
}

// Gives the jobs until a module's body runs, and from then (or from the call, if it has none) until import() settles.
async function count(specifier) {
  await new Promise(setImmediate);
  let body = 0;
  globalThis.ran = () => {
    body = jobs;
    if (body === LIMIT) restart(); // it was read through the thread pool
  };
  restart();
  const end = await import(specifier).then(() => jobs, () => jobs);
  return { body, rest: end - (body % LIMIT) };
}

(async () => {
  write('empty.mjs', '');
  const flat = await count(write('flat.mjs', 'ran()'));
  const deep = await count(write('deep.mjs', 'import "./empty.mjs"; ran()'));
  const [plain, prefixed] = [await count('url'), await count('node:util')];
  const [loaded, missing] = [await count('url'), await count(path.join(folder, 'missing.mjs'))];
  const throwing = write('throwing.mjs', `let jobs = 0; queueMicrotask(function step() { if (++jobs < ${LIMIT}) queueMicrotask(step) });
    process.on('uncaughtException', () => console.log(jobs - 1)); throw 0`);
  const entryError = Number(execFileSync(process.execPath, [throwing]));
  fs.rmSync(folder, { recursive: true });
  const counts = [plain.rest - flat.rest, deep.body - flat.body, prefixed.rest - plain.rest, flat.rest, loaded.rest, missing.rest, entryError];
  console.log(`{"${process.versions.node}", "${process.versions.node}", ${counts.join(', ')}},`);
})();
