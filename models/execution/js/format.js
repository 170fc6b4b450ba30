const STATES = ['pending', 'fulfilled', 'rejected'];

module.exports = host.load('formatter')({
  page: host.has('page'),
  bareSymbolKeys: host.has('bareSymbolKeys'),
  hiddenByteLength: host.has('hiddenByteLength'),
  unmodelled: host.unmodelled,
  promiseState(promise) {
    const [state, value] = host.promiseState(promise);
    return [STATES[state], value];
  },
});
