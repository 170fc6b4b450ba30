// Runs a CommonJS main file from 'beforeExit', the only place in the loop that equals the main script's.
const { Module } = require;

const { runMain } = Module;
const { setImmediate } = global;
const nothing = () => {};

// whenIdle calls next once the loop has run dry. The immediate makes sure that it turns once more.
function whenIdle(next) {
  process.once('beforeExit', next);
  setImmediate(nothing);
}

// holdMain keeps Node from running the main file, and calls instead with a function that does.
function holdMain(instead) {
  Module.runMain = (...args) => {
    Module.runMain = runMain;
    instead(() => runMain(...args));
  };
}

module.exports = { whenIdle, holdMain };
