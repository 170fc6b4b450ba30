const { RESULT_NAMES } = require('internal/callbacks');
const { lookUp } = require('internal/net/addresses');

function lookup(name, ...rest) {
  const callback = rest.pop();
  const { family = 0, all = false } = typeof rest[0] === 'number' ? { family: rest[0] } : rest[0] ?? {};
  if (all || (family !== 0 && family !== 4)) host.unmodelled('dns.lookup with these options');
  lookUp(name, (address) => callback(null, address, address.includes(':') ? 6 : 4));
}
lookup[RESULT_NAMES] = ['address', 'family'];

module.exports = { lookup };
