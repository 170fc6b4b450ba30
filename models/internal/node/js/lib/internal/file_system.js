// What every fs call needs: paths, errors, and the two ways to run its work.
//
// Work is {file, run}, where run gives the result. To tell which calls race, it may also say that it
// writes the file, that it covers what a folder holds (deep), and that it writes a second file (target).
// If it reads the content, it takes as long as a slow file does.

const { resolve, dirname } = require('path');
const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue, onlyOptions, validateAbortSignal, validateInteger } = require('internal/errors');

const FOLDER = -1;
const FAULTS = {
  EBADF: [-9, 'bad file descriptor'], ENOENT: [-2, 'no such file or directory'], EEXIST: [-17, 'file already exists'], ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'], ENOTEMPTY: [-39, 'directory not empty'], EACCES: [-13, 'permission denied'],
};

// A path as the program gave it, and where that is.
function locate(given, name = 'path') {
  if (given?.href && given.protocol) given = require('url').fileURLToPath(given);
  if (typeof given !== 'string' && !(given instanceof Uint8Array)) throw invalidArgType(name, 'of type string or an instance of Buffer or URL', given);
  const text = typeof given === 'string' ? given : Buffer.from(given).toString();
  if (text.includes('\0')) throw invalidArgValue(name, given, `must be a string${host.has('nullByteErrorNamesURL') ? ', Uint8Array, or URL' : ' or Uint8Array'} without null bytes`);
  return { given: text, path: text ? resolve(text) : '/\0' };
}

const sizeOf = ({ path }) => host.file('size', path);

function fail(code, syscall, file, other) {
  const [errno, meaning] = FAULTS[code];
  const where = (file ? ` '${file.given}'` : '') + (other ? ` -> '${other.given}'` : '');
  throw Object.assign(new Error(`${code}: ${meaning}, ${syscall}${where}`), { errno, code, syscall }, file && { path: file.given }, other && { dest: other.given });
}

function absence(path) {
  const above = host.file('size', dirname(path));
  return above === undefined ? absence(dirname(path)) : above === FOLDER ? 'ENOENT' : 'ENOTDIR';
}

const existing = (file, syscall, other) => sizeOf(file) ?? fail(absence(file.path), syscall, file, other);

// Checks a call's options, which may be just an encoding, and stops the model at those that it does not handle.
function only(given, api, known) {
  const options = typeof given === 'string' ? { encoding: given } : typeof given === 'function' ? {} : given ?? {};
  if (typeof options !== 'object') throw invalidArgType('options', 'one of type string or object', given);
  const { encoding, signal } = options;
  if (encoding && encoding !== 'buffer' && !Buffer.isEncoding(encoding)) {
    throw invalidArgValue(...(host.has('encodingErrorIsInOrder') ? ['encoding', encoding] : [encoding, 'encoding']), 'is invalid encoding');
  }
  validateAbortSignal(signal, 'options.signal');
  // Switching one of these off is what the model does anyway.
  return onlyOptions(options, `fs.${api}`, [...known, ...['bigint', 'flush', 'recursive'].filter((name) => options[name] === false)]);
}

// The model keeps no permissions for the files that it makes, so it only checks a mode.
function checkMode(mode) {
  if (typeof mode !== 'string') validateInteger(mode ?? 0, 'mode', 0, 2 ** 32 - 1);
  else if (!/^[0-7]+$/.test(mode)) throw invalidArgValue('mode', mode, 'must be a 32-bit unsigned integer or an octal string');
}

const reachOf = ({ file, reads, writes, deep, target }) => ({ path: file.path, reads, writes, deep, target: target?.path ?? '' });

function runNow(work) {
  host.touchFile(reachOf(work));
  return work.run();
}

// Node's promise forms take a few microtasks to settle. Only jobs that are waiting already could count them.
const settling = (done) => (...outcome) => {
  if (host.hasJobs()) host.unmodelled('fs.promises while an exception has left promise jobs waiting');
  done(...outcome);
};

// done takes an error or null, and the result. Returns the request's number.
function runLater(api, work, done, hops = 1, watched = false) {
  return host.submitFile(() => {
    let outcome;
    try {
      outcome = [null, work.run()];
    } catch (error) {
      outcome = [error];
    }
    done(...outcome);
  }, api, hops, watched, reachOf(work));
}

module.exports = { FOLDER, locate, sizeOf, fail, absence, existing, only, checkMode, runNow, settling, runLater };
