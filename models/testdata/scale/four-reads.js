const fs = require('fs');
for (const name of ['a', 'b', 'c', 'd']) fs.readFile(__filename, () => console.log('read', name));
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
