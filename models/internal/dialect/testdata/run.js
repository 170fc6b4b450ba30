/* global require, process, setImmediate */
// Runs each program in the JSON array on stdin, and prints the lines of each.
const sources = JSON.parse(require('fs').readFileSync(0, 'utf8'));
const outputs = [];
process.on('unhandledRejection', () => {});
process.on('rejectionHandled', () => {});

(function runNext() {
  if (outputs.length === sources.length) {
    process.stdout.write(JSON.stringify({ major: parseInt(process.versions.node), outputs }));
    return;
  }
  const source = sources[outputs.length];
  const lines = [];
  outputs.push(lines);
  try {
    new Function('log', source)((...values) => { lines.push(values.map(String).join(' ')); });
  } catch (error) {
    lines.push(`uncaught ${error.name}`);
  }
  setImmediate(runNext);
})();
