// A default trial: watch, and change nothing.
const { takeOptions } = require('./options');
const probe = require('./probe');

const trial = takeOptions();
if (trial !== null) {
  probe.install(trial);
  probe.begin();
}
