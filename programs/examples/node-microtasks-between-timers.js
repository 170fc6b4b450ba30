// Since Node 11, promise jobs run between two timers and between two immediates.
// Node 10 runs both callbacks first: compare --model node@10.
for (const name of ['first', 'second']) {
  setImmediate(() => {
    console.log(`${name} immediate`);
    Promise.resolve().then(() => console.log(`${name} promise`));
  });
}
