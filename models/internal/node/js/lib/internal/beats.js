// setInterval of timers/promises: beats that come while the reader is away are kept for it.

const { Timeout } = require('timers');
const { abortedBy } = require('internal/errors');

module.exports = async function* beats(delay, value, options, validate) {
  validate(delay, options);
  const { signal, ref = true } = options;
  let owed = 0;
  let wake = null;
  const rouse = (outcome) => {
    wake?.(outcome());
    wake = null;
  };
  const interval = new Timeout(() => { owed++; rouse(() => {}); }, delay, [], 'setInterval', '', true);
  if (!ref) interval.unref();
  const cancel = () => {
    interval.close();
    rouse(() => Promise.reject(abortedBy(signal)));
  };
  signal?.addEventListener('abort', cancel);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => { wake = resolve; });
      for (; owed > 0; owed--) yield value;
    }
    throw abortedBy(signal);
  } finally {
    interval.close();
    signal?.removeEventListener('abort', cancel);
  }
};
