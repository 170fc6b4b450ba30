// disguise gives a wrapper the name, the length and the promisified twin of the real function.
function disguise(wrapper, real) {
  for (const key of Reflect.ownKeys(real)) {
    if (key !== 'prototype' && key !== 'arguments' && key !== 'caller') {
      Object.defineProperty(wrapper, key, Object.getOwnPropertyDescriptor(real, key));
    }
  }
  return wrapper;
}

// wrap replaces a method with what build makes of it.
function wrap(owner, name, build) {
  const real = owner[name];
  if (typeof real !== 'function') return;
  const value = disguise(build(real), real);
  if (!Reflect.set(owner, name, value)) Reflect.defineProperty(owner, name, { value });
}

module.exports = { wrap };
