// Replaces a native method with around(native, receiver, args). A proxy keeps the name, the
// length and the look of a native function.
(function () {
  const { Proxy } = globalThis;
  return (owner, name, around) => {
    if (owner?.[name]) owner[name] = new Proxy(owner[name], { __proto__: null, apply: around });
  };
})
