// Prints "yes" if this Node runs the named TypeScript files as they are. An enum, for one, makes it throw.
if (process.features.typescript) {
  const { stripTypeScriptTypes } = require('module');
  for (const file of process.argv.slice(2)) stripTypeScriptTypes(require('fs').readFileSync(file, 'utf8'), { mode: process.features.typescript });
  console.log('yes');
}
