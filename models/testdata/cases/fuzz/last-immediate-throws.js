// When the last immediate of a batch throws, the next batch runs in the same check phase, ahead of any job.
process.on('uncaughtException', () => {
  Promise.resolve().then(() => console.log('promise'));
  setImmediate(() => console.log('next batch'));
});
setImmediate(() => { throw new Error('boom'); });
