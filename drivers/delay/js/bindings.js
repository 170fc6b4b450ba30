// Node's native bindings lie below every public form of an API: callbacks, promises, streams and ES imports.
const { wrap } = require('./wrap');

function binding(name) {
  const before = Object.getOwnPropertyDescriptor(process, 'noDeprecation');
  Reflect.set(process, 'noDeprecation', true);
  try {
    return process.binding(name);
  } finally {
    if (before) Reflect.defineProperty(process, 'noDeprecation', before);
    else delete process.noDeprecation;
  }
}

const wrapped = new WeakSet();

// onceFor calls install the first time that it meets an object's class, for classes that no binding exposes.
function onceFor(object, install) {
  const prototype = Object.getPrototypeOf(object);
  if (wrapped.has(prototype)) return;
  wrapped.add(prototype);
  install(prototype);
}

const through = (hook, real) => function (...args) {
  return hook(this, args, () => Reflect.apply(real, this, args));
};

// intercept replaces a method of a binding with hook(receiver, args, real), where real makes the original call.
function intercept(owner, name, hook) {
  const real = owner[name];
  if (typeof real === 'function') Reflect.set(owner, name, through(hook, real));
}

// interceptPublic also keeps the function's name and length, which a program can see.
function interceptPublic(owner, name, hook) {
  wrap(owner, name, (real) => through(hook, real));
}

module.exports = { binding, intercept, interceptPublic, onceFor };
