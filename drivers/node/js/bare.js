// A default trial with slow files, and no watch on it.
const { claim } = require('./claim');
const { redirect } = require('./slow');

const trial = claim();
if (trial !== null) redirect(trial.fifos);
