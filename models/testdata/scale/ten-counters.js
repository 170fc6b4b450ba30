const fs = require('fs');
let left = 10, total = 0;
for (let i = 0; i < 10; i++) fs.readFile(__filename, () => { total += i; if (--left === 0) console.log('total', total); });
