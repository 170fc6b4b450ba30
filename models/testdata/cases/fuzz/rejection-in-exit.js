// A promise that an exit listener rejects is still reported.
process.on('exit', (code) => {
  console.log('exit', code);
  process.nextTick(() => console.log('tick'));
  Promise.reject(new Error('too late'));
});
