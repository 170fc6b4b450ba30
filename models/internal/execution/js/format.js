const STATES = ['pending', 'fulfilled', 'rejected'];

const inNode = {
  bareSymbolKeys: host.has('bareSymbolKeys'),
  hiddenByteLength: host.has('hiddenByteLength'),
  unprintable: (value) => host.unprintable?.(value),
  promiseState(promise) {
    const [state, value] = host.promiseState(promise);
    return [STATES[state], value];
  },
};

// A page prints as the Chrome probe does, which cannot look into a promise.
module.exports = host.load('formatter')({ unmodelled: (api) => host.printsRoughly || host.unmodelled(api), ...(host.has('page') ? { page: true } : inNode) });
