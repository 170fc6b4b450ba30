const { RESULT_NAMES } = require('internal/callbacks');
const { onlyIf, onlyOptions, validateFunction } = require('internal/errors');
const { lookUp } = require('internal/net/addresses');

function lookup(name, ...rest) {
  const callback = rest.pop();
  validateFunction(callback, 'callback');
  const { family = 0, all = false } = onlyOptions(typeof rest[0] === 'number' ? { family: rest[0] } : rest[0] ?? {}, 'dns.lookup', ['family', 'all']);
  onlyIf(all === false && (family === 0 || family === 4), 'dns.lookup');
  lookUp(name, (address) => callback(null, address, address.includes(':') ? 6 : 4));
}
lookup[RESULT_NAMES] = ['address', 'family'];

module.exports = { lookup };
