import fs from 'node:fs/promises';
async function load(name) { await fs.stat(name); const text = await fs.readFile(name, 'utf8'); return text.split(' ').length; }
const all = await Promise.all(Array.from({ length: 100 }, () => load(new URL(import.meta.url))));
console.log(all.reduce((a, b) => a + b));
