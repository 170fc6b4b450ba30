const { requireFor } = require('internal/modules');

function createRequire(from) {
  return requireFor(String(from).startsWith('file:') ? require('url').fileURLToPath(from) : from);
}

module.exports = host.lacks({ createRequire }, 'module', 'Module builtinModules isBuiltin register registerHooks syncBuiltinESMExports _load _cache _extensions _resolveFilename'.split(' '));
