// Reads from a stack whose call it is: the project's, a package's or the test runner's.
const path = require('path');
const { mapperFor, toPath } = require('./maps');
const plan = require('./plan');

const RealError = Error;
const DEPTH = 32;

const Kind = { ignored: 0, loader: 1, runner: 2, package: 3, project: 4 };

// These only pass a call on, so the frame that matters lies further out.
const FORWARDER = /\/node_modules\/(graceful-fs|universalify|jest-mock|tinyspy|@vitest\/spy|sinon)\/|^node:internal\/test_runner\/mock/;
const RUNNER = new RegExp([
  '/node_modules/(mocha|jest[^/]*|@jest|vitest|@vitest|vite|vite-node|tinypool|ava|jasmine(-core)?|tape|tap|libtap|@tapjs|uvu|@hapi/lab)/',
  '/node_modules/(npm|pnpm|yarn|corepack|tsx|ts-node|c8|nyc)/', '/corepack/', '/\\.yarn/releases/', '/yarn[^/]*/lib/cli\\.js$',
  '^node:internal/(test_runner/|main/test_runner)',
].join('|'));
// These keep timers for their own housekeeping: the Date header's cache, and fetch's coarse clock.
const HOUSEKEEPER = /^node:internal\/(http$|deps\/undici)/;
const LOADER = /^node:internal\/(modules\/|console\/|bootstrap\/switches\/)/;

function kindOf(name) {
  if (FORWARDER.test(name)) return Kind.ignored;
  if (RUNNER.test(name)) return Kind.runner;
  if (LOADER.test(name)) return Kind.loader;
  if (name.startsWith('node:') || name.startsWith('wasm:')) return Kind.ignored;
  return name.includes('/node_modules/') ? Kind.package : Kind.project;
}

const slashed = (name) => (path.sep === '/' ? name : name.replaceAll(path.sep, '/'));
const relative = (file) => (path.isAbsolute(file) ? slashed(path.relative(plan.root, file)) : file.slice(0, 80));

const scripts = new Map();

function scriptOf(frame) {
  const name = frame.getFileName() || __filename;
  if (!scripts.has(name)) {
    scripts.set(name, { name, kind: name === __filename ? Kind.ignored : kindOf(slashed(name)), keepsHouse: HOUSEKEEPER.test(name) });
  }
  return scripts.get(name);
}

// placeOf gives "file:line", through the source map of a project's file.
function placeOf(frame) {
  if (frame === undefined) return '';
  const script = scriptOf(frame);
  if (script.file === undefined) {
    const file = toPath(script.name);
    script.file = relative(file);
    script.mapper = script.kind === Kind.project ? mapperFor(script.name, file) : null;
  }
  if (script.mapper === null) return `${script.file}:${frame.getLineNumber()}`;
  const [file, line] = script.mapper(frame.getLineNumber(), frame.getColumnNumber());
  return `${relative(file)}:${line}`;
}

// capture is cheap: V8 builds the frames only when they are read.
function capture() {
  const limit = RealError.stackTraceLimit;
  Reflect.set(RealError, 'stackTraceLimit', DEPTH);
  const stack = new RealError();
  Reflect.set(RealError, 'stackTraceLimit', limit);
  return stack;
}

const asFrames = (_, frames) => frames;

function framesOf(stack) {
  const prepare = RealError.prepareStackTrace;
  Reflect.set(RealError, 'prepareStackTrace', asFrames);
  const frames = stack.stack;
  Reflect.set(RealError, 'prepareStackTrace', prepare);
  return Array.isArray(frames) ? frames : [];
}

// callersOf gives the places of a call: the nearest outside Node (call), and the project's nearest (own) and
// furthest (outer). For a call of the runner's, it gives only the runner's place.
function callersOf(stack) {
  let call, own, outer;
  let startsTest = false;
  let isHousekeeping = false;
  for (const frame of framesOf(stack)) {
    const { kind, keepsHouse } = scriptOf(frame);
    isHousekeeping ||= keepsHouse && call === undefined;
    if (kind === Kind.runner || kind === Kind.loader) {
      // A runner that awaits a package's promise, or a loader that runs a package's file, did not make the call.
      const madeCall = call === undefined || (own === undefined && kind === Kind.runner && !frame.isAsync());
      if (madeCall) return { byRunner: true, call: placeOf(frame), own: '', outer: '' };
      startsTest = !frame.isAsync();
      break;
    }
    if (kind !== Kind.ignored) call ??= frame;
    if (kind === Kind.project) {
      own ??= frame;
      outer = frame;
    }
  }
  return { call: placeOf(call), own: placeOf(own), outer: placeOf(outer), startsTest, isHousekeeping };
}

module.exports = { callersOf, capture };
