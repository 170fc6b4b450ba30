#!/usr/bin/env node
// Starts the binary from this platform's package, which npm installs as an optional dependency.
const { spawn } = require('child_process');
const { constants } = require('os');

const BAD_SET_UP = 2;

function fail(message) {
  console.error(`evbench: ${message}`);
  process.exit(BAD_SET_UP);
}

function findBinary() {
  const name = `@evbench/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/evbench${process.platform === 'win32' ? '.exe' : ''}`);
  } catch {
    return fail(`the package ${name} is not installed; install evbench again without --omit=optional`);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit' });
// evbench cleans up after a signal, so this process waits for it. On Windows, kill would end it at once, and Ctrl-C reaches it anyway.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.platform === 'win32' || child.kill(signal));
child.on('error', (error) => fail(error.message));
child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
