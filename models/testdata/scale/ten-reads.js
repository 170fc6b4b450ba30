const fs = require('fs');
for (let i = 0; i < 10; i++) fs.readFile(__filename, () => console.log('read', i));
