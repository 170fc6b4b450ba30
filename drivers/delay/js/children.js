// Child processes and workers. Their pipes are sockets like any other.
const { binding, intercept, interceptPublic, onceFor } = require('./bindings');
const context = require('./context');
const holds = require('./holds');
const { now } = require('./record');
const { begin, holdFor, ran } = require('./operations');
const plan = require('./plan');
const { restUntil } = require('./stalls');
const { finish } = require('./requests');

// STALL tells a child that runs this script how long to stall before it starts.
const STALL = 'EVBENCH_HUNT_STALL';
const isOptions = (entry) => typeof entry === 'string' && entry.startsWith(`NODE_OPTIONS=${plan.preloadOption}`);

// Newer Nodes pass the options of a spawn one by one.
const listIn = (args, test) => [args[0]?.envPairs, args[0]?.args, ...args].find((arg) => Array.isArray(arg) && arg.some(test));

// keepPreload serves scripts such as "NODE_OPTIONS=--experimental-vm-modules jest", which would drop this one.
// A shell joins the quoted text with whatever follows it, and cross-env passes it on.
function keepPreload(args) {
  const words = listIn(args, (word) => word === '-c');
  if (words === undefined) return;
  const quoted = `'${plan.preloadOption.replaceAll("'", "'\\''")} '`;
  words[words.length - 1] = words.at(-1).replace(/(?<=^|[\s;&|(])NODE_OPTIONS=/g, (assignment) => assignment + quoted);
}

const exited = new WeakSet();

function spawn(handle, args, real) {
  const origin = context.projectOrigin();
  if (origin === null) {
    keepPreload(args);
    return real();
  }
  const environment = listIn(args, isOptions);
  const operation = begin('child.exit', origin, { canStartLate: environment !== undefined });
  const hold = holdFor(operation, 'start');
  if (hold && environment && holds.charge(operation, hold, hold.quietMS)) environment.push(`${STALL}=${hold.quietMS}`);
  const status = real();
  if (status !== 0) return status;
  const { onexit } = handle;
  handle.onexit = (...exit) => {
    exited.add(handle);
    finish(operation, () => Reflect.apply(onexit, handle, exit), { keepsAlive: () => handle.hasRef() });
  };
  holds.launched(operation);
  return status;
}

// Node delivers all of a worker's messages before its exit, so none is held. The worker stalls before it posts.
function postMessage(_port, _args, real) {
  const origin = context.projectOrigin();
  if (origin === null) return real();
  const operation = begin('worker.postMessage', origin, { canStartLate: true });
  const hold = holdFor(operation, 'start');
  if (hold && holds.charge(operation, hold, hold.quietMS)) restUntil(now() + hold.quietMS);
  ran(operation);
  return real();
}

function watchWorker(worker) {
  const origin = context.projectOrigin();
  if (origin === null) return;
  const operation = begin('worker.exit', origin);
  holds.launched(operation);
  context.beforeCallback(worker, () => {
    holds.ended(operation);
    if (!operation.done) ran(operation);
  });
}

function watchChildren() {
  const { Process } = binding('process_wrap');
  intercept(Process.prototype, 'spawn', spawn);
  // Until its exit is heard of, a child takes signals without complaint, and its number is not reused.
  intercept(Process.prototype, 'kill', (handle, _, real) => (exited.has(handle) ? 0 : real()));
  context.onInit(['WORKER'], watchWorker);
  // Only a worker's process object lacks a way to debug it. Asking worker_threads would load a dozen modules.
  if (process._debugProcess === undefined) {
    const { parentPort } = require('worker_threads');
    if (parentPort) onceFor(parentPort, (prototype) => interceptPublic(prototype, 'postMessage', postMessage));
  }
  if (STALL in process.env) {
    restUntil(now() + Number(process.env[STALL]));
    delete process.env[STALL];
  }
}

module.exports = { watchChildren };
