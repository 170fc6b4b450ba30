// Lookups, compression and cryptography. None has an effect but its answer, so only that is held.
const { asyncWrapProviders } = require('async_hooks');
const { intercept, onceFor } = require('./bindings');
const context = require('./context');
const holds = require('./holds');
const { begin } = require('./operations');
const { finish, watchAnswer, withCallback, withPromise } = require('./requests');

const LOOKUPS = { GETADDRINFOREQWRAP: 'dns.lookup', GETNAMEINFOREQWRAP: 'dns.lookupService', QUERYWRAP: 'dns.resolve' };

function watchLookup(request, type) {
  const origin = context.projectOrigin();
  if (origin === null) return;
  const operation = begin(LOOKUPS[type], origin);
  watchAnswer(operation, request, 'oncomplete', { options: { inPool: type !== 'QUERYWRAP' } });
  holds.launched(operation);
}

// A stream has one write in the pool at a time, and gives the binding its callback once.
function watchCompression(prototype) {
  const writes = new WeakMap();
  intercept(prototype, 'init', (handle, args, real) => {
    const at = args.findIndex((arg) => typeof arg === 'function');
    const callback = args[at];
    args[at] = () => {
      const deliver = () => Reflect.apply(callback, handle, []);
      if (writes.get(handle)) finish(writes.get(handle), deliver);
      else deliver();
    };
    return real();
  });
  intercept(prototype, 'write', (handle, _, real) => {
    const origin = context.projectOrigin();
    const operation = origin && begin('zlib', origin);
    writes.set(handle, operation);
    if (operation) holds.launched(operation); // An error takes another way out, so the wait must end by itself.
    return real();
  });
}

// A job of node:crypto has a callback or is synchronous. One of Web Crypto may return a promise, on newer Nodes.
function watchJobs(prototype, type) {
  const what = `crypto.${prototype.constructor.name.replace(/Job$/, '') || type}`;
  intercept(prototype, 'run', (job, _, real) => {
    if (typeof job.ondone === 'function') return withCallback(what, {}, job, 'ondone', real);
    const result = real();
    return result instanceof Promise ? withPromise(what, {}, () => result) : result;
  });
}

function watchWork() {
  context.onInit(Object.keys(LOOKUPS), watchLookup);
  context.onInit(['ZLIB'], (handle) => onceFor(handle, watchCompression));
  const jobs = Object.keys(asyncWrapProviders).filter((type) => /^(?!HTTP).*REQUEST$/.test(type));
  context.onInit(jobs, (job, type) => onceFor(job, (prototype) => watchJobs(prototype, type)));
}

module.exports = { watchWork };
