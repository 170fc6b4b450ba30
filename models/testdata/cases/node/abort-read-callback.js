const fs = require('fs');

const controller = new AbortController();
fs.readFile(__filename, { signal: controller.signal }, (error) => {
  console.log(error.name);
  const unused = new AbortController();
  fs.readFile(__filename, { signal: unused.signal }, (failure, content) => {
    unused.abort();
    console.log(failure, content.length > 0);
  });
});
controller.abort();
