const fs = require('fs/promises');
let words = 0;
async function parse() { const all = (await fs.readFile(__filename, 'utf8')).split(' '); words += all.length; return all[0]; }
Promise.all(Array.from({ length: 10 }, parse)).then((all) => console.log(all.length, words));
