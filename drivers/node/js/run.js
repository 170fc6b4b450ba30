// A default trial: watch, and change nothing.
const probe = require('./probe');

const trial = probe.claim();
if (trial !== null) {
  probe.install(trial);
  probe.begin();
}
