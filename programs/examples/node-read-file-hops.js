// readFile is four trips through the thread pool (open, stat, read, close), so it cannot
// beat the third of a chain of immediates. In Node 26.10 it is one trip, and can.
const fs = require('fs');

fs.readFile(__filename, () => console.log('file'));
setImmediate(() => setImmediate(() => setImmediate(() => console.log('third immediate'))));
