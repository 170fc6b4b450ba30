// How many promise jobs each kind of import() takes. The count restarts after a turn of the loop.
const LIMIT = 99;
let jobs, round = 0;
function count() {
  const mine = ++round;
  jobs = 0;
  (function step() { if (mine === round && ++jobs < LIMIT) Promise.resolve().then(step); })();
}
globalThis.L = (what) => {
  console.log(what, jobs < LIMIT ? jobs : 'in a later turn');
  if (jobs >= LIMIT) count();
};
(async () => {
  const files = ['e.mjs', 'e.mjs', 'c.cjs', 'c.cjs', 'd.mjs', 'b.mjs', 't.mjs', 'x.mjs', 'missing.mjs'];
  for (const name of ['fs', 'fs', 'node:path', ...files.map((file) => `./imported/${file}`)]) {
    await new Promise(setImmediate);
    count();
    await import(name).then(() => L(`loaded ${name}`), () => L(`failed ${name}`));
  }
})();
