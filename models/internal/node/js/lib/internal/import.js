// import(). Node's loader is a chain of awaits, whose length a program can see.

const { builtinName } = require('internal/modules');
const { resolve, evaluate, isModule, namespaceOf, depths } = require('internal/esm');

// importjobs.go says what each count is.
const JOBS = host.importJobs();
const HOPS_PER_FILE = 4;

// For each module that import() has yet to run, the other calls that wait for it.
const underWay = new Map();

function after(jobs, step) {
  if (jobs <= 0) step();
  else host.queueMicrotask(() => after(jobs - 1, step));
}

// How many levels of imports lie below a module that has just been linked, and how many hold files to read.
function measure(known) {
  const added = [...depths].slice(known);
  const levels = Math.max(...added.map(([, { depth, imports }]) => depth + Number(imports)));
  return [levels, Math.max(0, ...added.map(([name, { depth }]) => (isModule(name) ? depth + 1 : 0)))];
}

function start(specifier, referrer, fulfil, reject) {
  // The handler of the promise takes the last job.
  const finish = (name, jobs) => evaluate(name).then(() => after(jobs - 2, () => fulfil(namespaceOf(name))), (error) => after(jobs - 2, () => reject(error)));
  const known = depths.size;
  const name = resolve(specifier, referrer, true);
  if (depths.size === known) {
    if (underWay.has(name)) underWay.get(name).push(() => finish(name, JOBS.settle));
    else after(1, () => finish(name, JOBS.loaded - 1));
    return;
  }
  host.linkModule(name);
  underWay.set(name, []);
  const run = () => {
    finish(name, JOBS.settle);
    underWay.get(name).forEach((join) => join());
    underWay.delete(name);
  };
  const [levels, files] = measure(known);
  const lexes = !builtinName(name) && !host.has('importLexesAtOnce');
  const prefix = specifier.startsWith('node:') ? JOBS.prefix : 0;
  if (host.has('importReadsAtOnce') || (files === 0 && !lexes)) after(JOBS.body + levels * JOBS.level + prefix, run);
  else host.submitWork(() => after(1, run), 'import()', 0, 0, files * HOPS_PER_FILE);
}

module.exports = (specifier, referrer) => new Promise((fulfil, reject) => {
  if (!host.has('esModules')) host.unmodelled('import() before Node 12.17');
  host.unmeasured();
  try {
    start(`${specifier}`, referrer, fulfil, reject);
  } catch (error) {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') host.unmodelled('import() of a module that does not compile');
    after(JOBS.missing - 1, () => reject(error));
  }
});
