// Follows cause and effect from one callback to the next: which operation led to the code that is running, and from
// which line. Promise jobs need no hook, as they run straight after the callback that caused them.
const { AsyncResource, createHook, executionAsyncResource } = require('async_hooks');
const { now } = require('./record');
const { callersOf, capture } = require('./stacks');

// MAX_DEFERRALS bounds the stacks kept for a chain of ticks and immediates.
const MAX_DEFERRALS = 12;

// A context has the operation whose callback led here, and the stacks that deferred the work since then.
const OF_RUNNER = { operation: null, deferral: null };
let current = OF_RUNNER;
// The latest call of fetch in this callback. It connects from a promise job, which keeps no stack.
let fetching = null;
let sawProject = false;
let lastActivity = now();

// What to do before each resource's callback: adopt a context, or call a function.
const onCallback = new WeakMap();
const initHooks = new Map();
const turnHooks = [];
const UNSEEN = () => {};
let hidden = false;

// unseen makes the injector's own resources, which are neither operations nor activity.
function unseen(make) {
  hidden = true;
  try {
    return make();
  } finally {
    hidden = false;
  }
}

function deferred() {
  const earlier = current.deferral;
  const depth = (earlier?.depth ?? 0) + 1;
  return depth > MAX_DEFERRALS ? current : { operation: current.operation, deferral: { stack: capture(), earlier, depth } };
}

const readOnce = (deferral) => (deferral.callers ??= callersOf(deferral.stack));

// origin says where the running code was called from. net, http and streams start their work a tick after the call,
// so what the stack lacks comes from the stacks that deferred it, and then from the operation that led here.
function origin() {
  let found = callersOf(capture());
  const inherit = (earlier) => {
    if (found.own || found.byRunner) return;
    // A runner defers the tests themselves, so that alone does not make a package's call the runner's.
    if (!earlier.byRunner) found = { ...earlier, call: found.call || earlier.call, isHousekeeping: found.isHousekeeping };
    else if (!found.call) found = earlier;
  };
  for (let deferral = current.deferral; deferral !== null && !found.own; deferral = deferral.earlier) inherit(readOnce(deferral));
  if (fetching !== null) inherit(readOnce(fetching));
  if (current.operation !== null) inherit({ ...current.operation.origin, startsTest: false });
  sawProject ||= found.own !== '';
  return found.byRunner || (found.call && sawProject) ? found : null;
}

// projectOrigin is null for the work of the runner, of its tools and of Node itself, which is left alone.
function projectOrigin() {
  const found = origin();
  return found?.byRunner ? null : found;
}

function init(_id, type, _trigger, resource) {
  if (type === 'PROMISE' || resource instanceof AsyncResource) return;
  if (hidden) {
    onCallback.set(resource, UNSEEN);
    return;
  }
  onCallback.set(resource, type === 'TickObject' || type === 'Immediate' ? deferred() : current);
  initHooks.get(type)?.(resource, type);
}

function before() {
  const resource = executionAsyncResource();
  const next = onCallback.get(resource);
  if (next === undefined || next === UNSEEN) return;
  const isTick = next.deferral && resource.callback !== undefined;
  if (!isTick) {
    lastActivity = now();
    fetching = null;
    for (const hook of turnHooks) hook();
  }
  if (typeof next === 'function') next();
  else current = next;
}

// follow leaves promises unhooked: that would slow them severalfold, and add properties that a test can see.
// Before Node had an option for it, its async hooks went through this public object.
function follow() {
  let hasOption = false;
  const hook = createHook({
    init,
    before,
    get trackPromises() {
      hasOption = true;
      return false;
    },
  });
  if (hasOption) {
    hook.enable();
    return;
  }
  const { promiseHooks } = require('v8');
  const real = promiseHooks.createHook;
  Reflect.set(promiseHooks, 'createHook', () => () => {});
  hook.enable();
  Reflect.set(promiseHooks, 'createHook', real);
}

module.exports = {
  follow,
  origin,
  projectOrigin,
  unseen,
  cause: () => current.operation,
  enter(operation) {
    current = { operation, deferral: null };
    lastActivity = now();
  },
  lastActivity: () => lastActivity,
  noteFetch() {
    fetching = { stack: capture() };
  },
  // onInit hears of each new resource of these types.
  onInit(types, hook) {
    for (const type of types) initHooks.set(type, hook);
  },
  // onTurn is called before each callback from the loop.
  onTurn: (hook) => turnHooks.push(hook),
  beforeCallback: (resource, hook) => onCallback.set(resource, hook),
  carry: (resource) => onCallback.set(resource, deferred()),
  disown: (resource) => onCallback.set(resource, OF_RUNNER),
};
