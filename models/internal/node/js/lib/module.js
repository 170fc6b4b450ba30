const { Module, builtinName, requireFor } = require('internal/modules');

function createRequire(from) {
  return requireFor(new Module(String(from).startsWith('file:') ? require('url').fileURLToPath(from) : from));
}

module.exports = { createRequire, isBuiltin: (specifier) => builtinName(specifier) !== undefined };
