// An arrow function with at most one parameter sees a callback's error, and cannot see its result.
exports.ignoresResult = (callback) => /^(async\s*)?(\(\s*\w*\s*\)|\w+)\s*=>/.test(Function.prototype.toString.call(callback));

// Tells util.promisify the names of a callback's several results.
exports.RESULT_NAMES = Symbol('resultNames');
