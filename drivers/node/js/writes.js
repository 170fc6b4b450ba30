// Announces each path that the program is about to write, in a log that writes.go reads. A trial that
// may overlap others is killed at its first announcement, before it writes. No trial that counts ever waits.
// The hooks are on Node's bindings, which every form of the fs API passes through.
const fs = require('fs');
const path = require('path');

const { apply } = Reflect;
const { openSync, writeSync, closeSync, statSync, lstatSync } = fs;
const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_EXCL } = fs.constants;
const { stringify } = JSON;
const { kill, pid } = process;

let options;
// own holds the probe's folder and what the trial has made. Nothing in those needs an announcement.
const own = new Set();
const changed = new Set();
const temporaryPrefixes = new Set();

function announce(entry) {
  try {
    const log = openSync(options.writes, 'a');
    writeSync(log, `${stringify(entry)}\n`);
    closeSync(log);
  } catch {
    // The program must not see the fault.
  }
  if (!options.alone) apply(kill, process, [pid, 'SIGKILL']);
}

// Windows gives the bindings its long form of a path.
const absolute = (name) => path.resolve(String(name).replace(/^\\\\\?\\(?=\w:)/, ''));

// mkdtemp adds six characters to its prefix.
function isOwn(file) {
  const parent = path.dirname(file);
  return own.has(file) || temporaryPrefixes.has(file.slice(0, -6)) || (parent !== file && isOwn(parent));
}

function look(stat, file) {
  try {
    return stat(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

// note takes a call that makes a missing path if creates is set, and changes one that exists if changes is.
function note(name, creates, changes, stat = statSync) {
  if (typeof name === 'number') return; // Its open has been noted.
  let file = absolute(name);
  if (changed.has(file) || isOwn(file)) return;
  const found = look(stat, file);
  if (found === undefined && creates) {
    while (path.dirname(file) !== file && look(statSync, path.dirname(file)) === undefined) file = path.dirname(file);
    own.add(file);
    announce({ made: [file] });
  } else if (found !== undefined && changes && (found.isFile() || found.isDirectory() || found.isSymbolicLink())) {
    changed.add(file);
    announce({ changed: [file] });
  }
}

function open(name, flags) {
  if (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) note(name, flags & O_CREAT, !(flags & O_EXCL));
}

const change = (name) => note(name, false, true);
const remove = (name) => note(name, false, true, lstatSync);
const createSecond = (_, name) => note(name, true, false, lstatSync);
const replaceSecond = (_, name) => note(name, true, true);
const unseen = () => announce({ unseen: true });

// The arguments are those in https://github.com/nodejs/node/blob/main/src/node_file.cc
const FILE_CALLS = {
  open, openFileHandle: open,
  writeFileUtf8: (name, _, flags) => open(name, flags),
  unlink: remove, rmdir: remove, rmSync: remove, lchown: remove, lutimes: remove,
  chmod: change, chown: change, utimes: change,
  fchmod: unseen, fchown: unseen, futimes: unseen,
  link: createSecond, symlink: createSecond,
  copyFile: replaceSecond, cpSyncOverrideFile: replaceSecond, cpSyncCopyDir: replaceSecond,
  mkdir: (name) => note(name, true, false),
  rename(from, to) {
    remove(from);
    note(to, true, true, lstatSync);
  },
  mkdtemp(prefix) {
    temporaryPrefixes.add(absolute(`${String(prefix).replace(/X{6}$/, '')}XXXXXX`).slice(0, -6));
    announce({});
  },
};

function hook(owner, name, before) {
  const real = owner[name];
  if (typeof real !== 'function') return;
  owner[name] = function (...args) {
    apply(before, undefined, args);
    return new.target === undefined ? apply(real, this, args) : Reflect.construct(real, args);
  };
  owner[name].prototype = real.prototype;
}

// Newer versions write a whole file, or copy a folder, in one job.
function hookJobs(binding) {
  hook(binding, 'WriteFileJob', open);
  hook(binding, 'CpDirJob', replaceSecond);
  // The callback API took its own reference to the class before any probe ran.
  require('./wrap').wrap(fs, 'writeFile', (real) => function (...args) {
    const name = args[0] instanceof URL ? require('url').fileURLToPath(args[0]) : args[0];
    if (typeof name === 'string' || Buffer.isBuffer(name)) note(name, true, true);
    return apply(real, this, args);
  });
}

function watch(trial) {
  options = trial;
  own.add(path.dirname(trial.writes));
  // --pending-deprecation would warn of process.binding.
  const wasQuiet = 'noDeprecation' in process;
  if (!wasQuiet) process.noDeprecation = true;
  try {
    const binding = process.binding('fs');
    for (const name of Object.keys(FILE_CALLS)) hook(binding, name, FILE_CALLS[name]);
    if (binding.WriteFileJob) hookJobs(binding);
    hook(process.binding('spawn_sync'), 'spawn', unseen);
    hook(process.binding('process_wrap').Process.prototype, 'spawn', unseen);
    hook(process, 'dlopen', unseen);
  } catch {
    unseen(); // --permission denies the bindings.
  }
  if (!wasQuiet) delete process.noDeprecation;
}

module.exports = { watch };
