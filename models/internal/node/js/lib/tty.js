// The model's output goes to a pipe, as that of a trial does.
exports.isatty = () => false;
