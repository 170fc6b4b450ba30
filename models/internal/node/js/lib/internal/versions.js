// process.versions. Packages compare the first two numbers of V8's, which each major of Node keeps.

const V8 = { 18: '10.2', 20: '11.3', 22: '12.4', 24: '13.6', 25: '14.1', 26: '14.6' };
const STAND_IN = '482.113-node.0';

module.exports = { node: host.facts.version };
host.lazy(module.exports, 'v8', () => {
  host.standIn(STAND_IN);
  return `${V8[parseInt(host.facts.version, 10)] ?? host.unmodelled('process.versions.v8')}.${STAND_IN}`;
}, true);
host.complete(module.exports, 'process.versions');
