// Sets up the watch on a process.
const { Module } = require;
const callbacks = require('./callbacks');
const record = require('./record');
const settings = require('./settings');

const hide = (owner, name, value) => Object.defineProperty(owner, name, { value, writable: true, configurable: true });

// The log closes after the program's last 'exit' listener. A listener of our own would run first.
function atExit(finish) {
  const { emit, reallyExit } = process;
  hide(process, 'emit', function (...args) {
    if (args[0] !== 'exit') return Reflect.apply(emit, this, args);
    try {
      return Reflect.apply(emit, this, args);
    } finally {
      finish();
    }
  });
  process.reallyExit = function (...args) {
    finish();
    return Reflect.apply(reallyExit, this, args);
  };
  process.emit('evbench');
}

function install(trial, onExit = () => {}) {
  const finish = () => {
    record.end();
    onExit();
  };
  if (trial.writes) require('./writes').watch(trial);
  if (settings.slowFiles.length > 0) require('./slow').redirect(trial.fifos);
  if (trial.replies) require('./replies').redirect(trial.replies);
  const kinds = callbacks.watch();
  const { date, random, performance, perfHooks } = settings.mentions;
  if (date || random || performance || perfHooks) require('./values').watch();
  if (settings.mentions.stack && settings.runtime === 'node') require('./frames').hide();
  if (settings.mentions.messages && settings.runtime === 'node') require('./messages').watch();
  callbacks.warm();
  if (settings.runtime === 'node') atExit(finish);
  else process.on('exit', finish);
  record.open(trial.log, kinds);
}

// begin marks the script's start. Node reads _compile just before it runs a CommonJS file.
function begin() {
  const restamp = record.begin();
  if (settings.module || settings.runtime !== 'node') return;
  const property = Object.getOwnPropertyDescriptor(Module.prototype, '_compile');
  const restore = () => Object.defineProperty(Module.prototype, '_compile', property);
  Object.defineProperty(Module.prototype, '_compile', {
    get() {
      restore();
      restamp();
      return property.value;
    },
    set(value) {
      property.value = value;
      restore();
    },
  });
}

module.exports = { install, begin };
