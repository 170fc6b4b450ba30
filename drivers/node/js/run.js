// A default trial: watch, and change nothing.
const { claim } = require('./claim');
const probe = require('./probe');

const trial = claim();
if (trial !== null) {
  probe.install(trial);
  probe.begin();
}
