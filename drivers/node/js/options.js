// Hides a preloaded script from the program.
const { Module } = require;
const settings = require('./settings');

// This comes before any other part takes hold of Module.runMain.
if (Object.keys(settings.stripped).length > 0) require('./types').install();

// takeOptions returns this trial's own options. Workers and children find none, and stay unwatched.
function takeOptions() {
  const text = process.env.EVBENCH_TRIAL;
  if (text === undefined) return null;
  delete process.env.EVBENCH_TRIAL;
  const trial = JSON.parse(text);
  const at = process.execArgv.indexOf(__filename);
  if (at > 0) process.execArgv.splice(at - 1, 2 + (trial.tuning || []).length);
  if (Module._cache) delete Module._cache[__filename];
  return trial;
}

module.exports = { takeOptions };
