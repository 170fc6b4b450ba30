// A silent warm-up. Cold code takes milliseconds, and a schedule's code takes none.
const fs = require('fs');
const settings = require('./settings');

const nothing = () => {};

const steps = [
  ['arm', 'timer'], ['enter', 'timer'], ['arm', 'file'], ['arm', 'immediate'], ['leave', 'timer'],
  ['enter', 'immediate'], ['leave', 'immediate'], ['enter', 'file'], ['leave', 'file'],
].map(([op, kind], i) => ({ op, kind, index: 0, at: Math.min(i, 1), immediates: 0 }));

// warmCalls leaves nothing for the loop to do, but for the ticks that follow a write.
function warmCalls(modules) {
  for (const name of modules) require(name);
  for (const [stream, print] of [[process.stdout, console.log], [process.stderr, console.error]]) {
    const { write } = stream;
    stream.write = (text, done) => write.call(stream, '', done);
    print('text');
    print('%s %d', 'text', 1, 1.5, true, null, undefined, ['text', 1], { key: 'text' });
    delete stream.write;
  }
  const timeout = setTimeout(nothing, 1e9);
  clearTimeout(timeout.refresh ? timeout.refresh() : timeout);
  clearInterval(setInterval(nothing, 1e9));
  clearImmediate(setImmediate(nothing));
  if (settings.mentions.fetch) void global.Response; // Reading it loads the rest of fetch.
  if (global.AbortController) new AbortController().abort();
  if (settings.mentions.performance && global.performance) global.performance.now();
}

// warmLoop takes the loop through its phases, as steps says and then freely.
function warmLoop() {
  setTimeout(() => {
    fs.readFile(__filename, 'utf8', warmTheRest);
    setImmediate(nothing);
  }, 1);
}

function warmTheRest() {
  const queueJobs = () => {
    process.nextTick(nothing);
    Promise.resolve().then(nothing);
  };
  Promise.resolve().then(() => {
    const interval = setInterval(() => setImmediate(() => clearInterval(interval)), 1);
    for (const delay of [1, 1, 2]) setTimeout(queueJobs, delay);
    setImmediate(queueJobs);
    setImmediate(queueJobs);
    fs.stat(__filename, nothing);
    fs.access(`${__filename}.missing`, nothing);
    fs.readFile(`${__filename}.missing`, nothing);
    fs.readdir(require('path').dirname(process.execPath), nothing);
    if (settings.mentions.promises) fs.promises.readFile(__filename, 'utf8').then(() => fs.promises.stat(__filename));
    if (settings.mentions.sleep) require('util').promisify(setTimeout)(1);
    if (settings.mentions.crypto) require('crypto').pbkdf2('', '', 1, 1, 'sha256', nothing);
  });
}

module.exports = { steps, warmCalls, warmLoop };
