// Completes what incomplete.js has put off. As a module, this is done once for all the runs of a long search.

const { complete } = require('internal/names');
const { waiting } = require('internal/incomplete');

for (const { owner, parent } of waiting) Object.setPrototypeOf(owner, parent);
for (const { owner, key } of waiting) complete(owner, key);
complete(globalThis, 'globalThis');
