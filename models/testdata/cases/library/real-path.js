const fs = require('fs');
fs.realpath('/', (error, path) => {
  console.log(error, path);
  fs.realpath('/no/such/file', (missing) => console.log(missing.code, missing.syscall, missing.path));
  process.nextTick(() => console.log('tick'));
});
Promise.resolve().then(() => console.log('job'));
