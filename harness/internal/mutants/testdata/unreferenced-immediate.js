setImmediate(() => {
  console.log('immediate');
  setImmediate(() => console.log('the loop has ended before this')).unref();
});
