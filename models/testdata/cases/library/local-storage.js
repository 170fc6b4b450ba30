const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { EventEmitter } = require('events');
const fs = require('fs');
const local = new AsyncLocalStorage();
const other = new AsyncLocalStorage();
const say = (where) => console.log(where, local.getStore(), other.getStore());
let open;
const gate = local.run('maker', () => new Promise((resolve) => { open = resolve; }));
const emitter = new EventEmitter();
async function* numbers() {
  yield 1;
  say('generator');
  await gate;
  say('generator after await');
}
process.on('unhandledRejection', () => say('rejection'));
process.on('uncaughtException', () => say('exception'));
for (const name of ['a', 'b']) {
  local.run(name, async () => {
    gate.then(() => say('then'));
    process.nextTick(say, 'tick');
    queueMicrotask(() => say('microtask'));
    emitter.on('event', () => say('listener'));
    emitter.on('event', AsyncResource.bind(() => say('bound listener')));
    await other.run('inner', async () => { await null; say('nested'); });
    await { then(resume) { say('thenable'); resume(); } };
    for await (const n of numbers()) say(`loop ${n}`);
    local.exit(() => Promise.resolve().finally(() => say('outside')));
    say('done');
  });
}
local.run('opener', () => setImmediate(() => {
  open();
  emitter.emit('event');
  local.run('file', () => fs.promises.stat('.').then(() => {
    say('stat');
    local.enterWith('entered');
    Promise.reject(new Error('lost'));
    setTimeout(() => { throw new Error('late'); }, 1);
  }));
}));
say('script');
