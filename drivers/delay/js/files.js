// Every asynchronous form of fs.
const { O_CREAT, O_TRUNC } = require('fs').constants;
const { resolve } = require('path');
const { binding, intercept, onceFor } = require('./bindings');
const context = require('./context');
const { withCallback, withPromise } = require('./requests');

const fs = binding('fs');

const PUBLIC_NAMES = {
  openFileHandle: 'open', readBuffers: 'read', writeBuffer: 'write', writeBuffers: 'write', writeString: 'write',
  readdirRecursive: 'readdir', ReadFileJob: 'readFile', WriteFileJob: 'writeFile', CpDirJob: 'cp',
};
const CHANGES = /^(write|rename|copy|cp|link|symlink|unlink|mkdir|rm|f?truncate|[fl]?(chmod|chown|utimes))/;
const TWO_PATHS = /^(rename|copyFile|link|symlink)$/;
// Loading a module makes thousands of these calls, and none is asynchronous.
const SYNCHRONOUS = /Sync|Utf8$|^(internal|legacy|get)/;

// openFiles has the facts of the call that opened each descriptor, so that a read or a write can be matched with other
// uses of its file.
const openFiles = new Map();
let openings = 0;

const isPath = (target) => typeof target === 'string' || Buffer.isBuffer(target);

function pathOf(target) {
  if (typeof target === 'number') return openFiles.get(target)?.paths[0];
  try {
    return isPath(target) ? resolve(String(target)) : undefined;
  } catch {
    return undefined; // The working directory is gone, which is for the call itself to report.
  }
}

function factsOf(name, args) {
  if (name.startsWith('Dir.')) return {};
  // The binding throws at once for a bad descriptor.
  const canStartLate = isPath(args[0]) || (args[0] >= 0 && args[0] === (args[0] | 0));
  if (name === 'close') {
    openFiles.delete(args[0]);
    return { canStartLate };
  }
  const paths = args.slice(0, TWO_PATHS.test(name) ? 2 : 1).map(pathOf).filter(Boolean);
  const changes = name === 'open' ? (args[1] & (O_CREAT | O_TRUNC)) !== 0 : CHANGES.test(name);
  const opening = name === 'open' ? ++openings : openFiles.get(args[0])?.opening;
  return { paths, changes, opening, canStartLate };
}

// Node 18's readFile took its own copies of read and close before this script ran, so those two are known by their
// callbacks, and cannot start late.
const READ_FILE_STEPS = { readFileAfterRead: 'fs.read', readFileAfterClose: 'fs.close' };
const watched = new WeakSet();

function watchReadFileSteps() {
  Object.defineProperty(fs.FSReqCallback.prototype, 'oncomplete', {
    set(value) {
      Object.defineProperty(this, 'oncomplete', { value, writable: true, enumerable: true, configurable: true });
      if (!Object.hasOwn(READ_FILE_STEPS, value.name)) return;
      watched.add(this);
      withCallback(READ_FILE_STEPS[value.name], {}, this, 'oncomplete', () => {});
    },
  });
}

function watchFunction(owner, key, name) {
  intercept(owner, key, (_, args, real) => {
    const request = args.find((arg) => arg instanceof fs.FSReqCallback);
    if (request === undefined ? !args.includes(fs.kUsePromises) : watched.has(request)) return real();
    const facts = factsOf(name, args);
    const onAnswer = name === 'open' ? (file) => openFiles.set(file?.fd ?? file, facts) : undefined;
    if (request === undefined) return withPromise(`fs.${name}`, facts, real, onAnswer);
    return withCallback(`fs.${name}`, facts, request, 'oncomplete', real, onAnswer);
  });
}

function watchFiles() {
  for (const key of Object.keys(fs)) {
    const name = PUBLIC_NAMES[key] ?? key;
    if (key.endsWith('Job')) {
      // Node 26 reads, writes or copies a whole file in one trip through the pool.
      intercept(fs[key].prototype, 'run', (job, args, real) => withCallback(`fs.${name}`, factsOf(name, args), job, 'ondone', real));
    } else if (/^[a-z]/.test(key) && !SYNCHRONOUS.test(key)) {
      watchFunction(fs, key, name);
    }
  }
  intercept(fs.FileHandle.prototype, 'close', (handle, _, real) => withPromise('fs.close', factsOf('close', [handle.fd]), real));
  if (Number.parseInt(process.versions.node, 10) < 20) watchReadFileSteps();
  context.onInit(['DIRHANDLE'], (handle) => onceFor(handle, (prototype) => {
    watchFunction(prototype, 'read', 'Dir.read');
    watchFunction(prototype, 'close', 'Dir.close');
  }));
}

module.exports = { watchFiles };
