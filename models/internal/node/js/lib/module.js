const { requireFor } = require('internal/modules');

function createRequire(from) {
  return requireFor(String(from).startsWith('file:') ? require('url').fileURLToPath(from) : from);
}

module.exports = { createRequire };
