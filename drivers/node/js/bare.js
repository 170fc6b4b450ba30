// A default trial with slow files or declared URLs, and no watch on it.
const { takeOptions } = require('./options');
const settings = require('./settings');

const trial = takeOptions();
if (trial !== null && settings.slowFiles.length > 0) require('./slow').redirect(trial.fifos);
if (trial !== null && trial.replies) require('./replies').redirect(trial.replies);
