const fs = require('fs/promises');
const ac = new AbortController();
fs.readFile(__filename, { signal: ac.signal }).then(() => console.log('read'), (e) => console.log(e.name, e.code));
ac.abort();
console.log('aborted');
