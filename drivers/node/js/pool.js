// Sees each request on its way to the thread pool, so that its start can be put off.
// To the program, a request that starts late is only a slow one.
const { existsSync } = require('fs');
const settings = require('./settings');
const { wrap } = require('./wrap');

const { apply } = Reflect;
const { then } = Promise.prototype;
const CRYPTO = ['pbkdf2', 'scrypt', 'randomBytes', 'randomFill', 'hkdf', 'generateKey', 'generateKeyPair'];

// The gate is given each request as { start, last, quick }, and calls start now or later.
// last says that a File callback would follow it, and quick that it takes next to no time.
let gate = null;

function announcing(request, callback) {
  return function (...results) {
    gate.completing(request);
    return apply(callback, this, results);
  };
}

function submitCallback(request, owner, key, start) {
  owner[key] = announcing(request, owner[key]);
  request.start = start;
  gate.submit(request);
}

function submitPromise(request, start) {
  let settle;
  const promise = new Promise((resolve, reject) => {
    settle = [announcing(request, resolve), announcing(request, reject)];
  });
  request.start = () => apply(then, start(), settle);
  gate.submit(request);
  return promise;
}

// A bad path throws when the request starts, which must not be put off.
const isSound = (target) => typeof target === 'number' || (typeof target === 'string' && !target.includes('\0'));

function watchFiles() {
  const binding = process.binding('fs');
  const Request = binding.FSReqCallback || binding.FSReqWrap;
  for (const name of Object.keys(binding).filter((key) => /^[a-z]/.test(key))) {
    wrap(binding, name, (real) => function (...args) {
      const start = () => apply(real, this, args);
      if (gate === null || !isSound(args[0])) return start();
      if (args.includes(binding.kUsePromises)) return submitPromise({ quick: true }, start);
      const request = args.find((arg) => arg instanceof Request);
      if (request === undefined) return start();
      const fails = name === 'open' && (args[1] & 3) === 0 && !existsSync(args[0]);
      const last = fails || name === 'close' || name === 'stat' || name === 'readdir';
      return submitCallback({ last, quick: true }, request, 'oncomplete', start);
    });
  }
  wrap(binding.FileHandle.prototype, 'close', (real) => function () {
    return gate === null ? apply(real, this, []) : submitPromise({ quick: true }, () => apply(real, this, []));
  });
  // Newer versions read or write a whole file in one request.
  for (const Job of [binding.ReadFileJob, binding.WriteFileJob].filter(Boolean)) {
    wrap(Job.prototype, 'run', (real) => function (...args) {
      const start = () => apply(real, this, args);
      if (gate === null || typeof this.ondone !== 'function') return start();
      return submitCallback({ last: true, quick: true }, this, 'ondone', start);
    });
  }
}

function watchCrypto() {
  for (const name of CRYPTO) {
    wrap(require('crypto'), name, (real) => function (...args) {
      const start = () => apply(real, this, args);
      if (gate === null || typeof args[args.length - 1] !== 'function') return start();
      return submitCallback({ quick: false }, args, args.length - 1, start);
    });
  }
}

// A socket looks up a name through this function too.
function watchLookups() {
  wrap(require('dns'), 'lookup', (real) => function (...args) {
    const start = () => apply(real, this, args);
    if (gate === null || args[0] !== 'localhost' || typeof args[args.length - 1] !== 'function') return start();
    return submitCallback({ quick: false }, args, args.length - 1, start);
  });
}

function watch() {
  if (settings.runtime !== 'node') return;
  watchFiles();
  if (settings.mentions.crypto) watchCrypto();
  if (settings.mentions.lookups) watchLookups();
}

function guard(chosen) {
  gate = chosen;
}

module.exports = { watch, guard };
