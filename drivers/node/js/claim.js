// Hides a preloaded script from the program.
const { Module } = require;

// claim returns this trial's own settings. Workers and children find none, and stay unwatched.
function claim() {
  const text = process.env.EVBENCH_TRIAL;
  if (text === undefined) return null;
  delete process.env.EVBENCH_TRIAL;
  const at = process.execArgv.indexOf(__filename);
  if (at > 0) process.execArgv.splice(at - 1, 2);
  if (Module._cache) delete Module._cache[__filename];
  return JSON.parse(text);
}

module.exports = { claim };
