// A default trial with no watch on it.
const { claim } = require('./claim');
const { redirect } = require('./slow');

const trial = claim();
if (trial !== null && trial.fifos !== undefined) redirect(trial.fifos);
