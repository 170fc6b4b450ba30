// Stand-ins for what Chrome has and the model lacks. A program may test that one exists, but using it stops the model.

const { complete, standIn } = require('interface');

const isListed = (list, name) => ` ${host.names(list)} `.includes(` ${name} `);
const refusing = (name) => function () { host.unmodelled(name); };

// No page in the model has a shadow root, and it can tell which elements are not HTML.
function instanceTest(name) {
  if (name === 'ShadowRoot') return () => false;
  if (!/^(SVG|MathML)\w*Element$/.test(name)) return (value) => Object(value) === value && host.unmodelled(name);
  return (value) => require('tree').isForeign(value) && host.unmodelled(name);
}

// The text differs between machines, but whether it has these words does not.
function userAgent() {
  const includes = (word) => word === 'Chrome' || !/^(Edge|Firefox|jsdom|MSIE|Trident)$/.test(word) && host.unmodelled('navigator.userAgent');
  const somewhere = standIn('navigator.userAgent', { [Symbol.toPrimitive]: (hint) => (hint === 'number' ? 1 : host.unmodelled('navigator.userAgent')) });
  return standIn('navigator.userAgent', { includes, indexOf: (word) => (includes(word) ? somewhere : -1) });
}

function createPolicy(_, rules) {
  const createHTML = (...args) => {
    const text = `${rules.createHTML(...args)}`;
    return standIn('TrustedHTML', { [Symbol.toPrimitive]: () => text, toString: () => text });
  };
  return standIn('TrustedTypePolicy', { createHTML });
}

// These have the members that libraries read to find out where they are.
const partial = {
  __proto__: null,
  location: () => standIn('location', { protocol: 'http:' }),
  customElements: () => standIn('customElements', { get() {} }),
  trustedTypes: () => standIn('trustedTypes', { createPolicy }),
  navigator() {
    const navigator = { userAgent: userAgent(), scheduling: { isInputPending: refusing('isInputPending') } };
    for (const name of ['clipboard', 'connection', 'geolocation', 'locks', 'serviceWorker', 'storage']) navigator[name] = standIn(`navigator.${name}`);
    complete(navigator, 'Navigator', 'navigator');
    return new Proxy(navigator, { ownKeys: refusing('listing navigator') });
  },
};

function make(name) {
  if (partial[name]) return partial[name]();
  if (isListed('Window:object', name)) return standIn(name);
  if (isListed('Window:function', name)) return refusing(name);
  if (!/^[A-Z]/.test(name)) return host.unmodelled(name);
  if (/^HTML(?!Media)\w+Element$/.test(name) && host.names(name)) return require('element').interfaceNamed(name);
  return standIn(name, { [Symbol.hasInstance]: instanceTest(name) }, function () {});
}

const made = new Map();

exports.global = (name) => {
  if (name === 'HTMLIFrameElement') host.lookedForFrame?.();
  if (!made.has(name)) made.set(name, host.uncounted(() => make(name)));
  return made.get(name);
};
