const fs = require('fs/promises');
Promise.all(Array.from({ length: 100 }, () => fs.readFile(__filename))).then((all) => console.log(all.length));
