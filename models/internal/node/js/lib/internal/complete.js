// Completes all that has been put off, as is needed once a second file runs.
// As a module, this is done once for all the runs of a long search.

const { complete, stopSparing } = require('internal/names');
const { waiting } = require('internal/incomplete');

stopSparing();
for (const { owner, parent } of waiting) Object.setPrototypeOf(owner, parent);
for (const { owner, key } of waiting) complete(owner, key);
complete(globalThis, 'globalThis');
