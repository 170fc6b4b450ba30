// A default trial with slow files, and no watch on it.
const { takeOptions } = require('./options');
const { redirect } = require('./slow');

const trial = takeOptions();
if (trial !== null) redirect(trial.fifos);
