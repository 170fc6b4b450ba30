/* global __evbench_counted */
// Finishes a loop that only counts.
(function () {
  const { abs, ceil, floor } = Math;
  const { isSafeInteger, MAX_SAFE_INTEGER } = Number;
  const finalValue = {
    '<': ceil,
    '<=': (bound) => floor(bound) + 1,
    '>': floor,
    '>=': (bound) => ceil(bound) - 1,
  };

  return {
    // Called after the first round. Returns the counter unchanged where steps of one are not exact.
    skip(counter, comparison, bound) {
      if (!isSafeInteger(counter) || typeof bound !== 'number' || !(abs(bound) < MAX_SAFE_INTEGER)) return counter;
      const last = finalValue[comparison](bound) + 0; // counting never gives -0
      const remaining = comparison[0] === '<' ? last - counter : counter - last;
      if (remaining <= 0) return counter;
      __evbench_counted(remaining + 1);
      return last;
    },
  };
})
