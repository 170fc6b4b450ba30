// Sorts a short array with the same comparisons as V8. Which ones are made shows when
// the comparator prints, draws random numbers or returns a boolean.
(function (has) {
  const longestSingleRun = 63;
  const shortestSearched = has('beyondNode26') ? 16 : has('sortsTinyArraysByInsertion') ? 8 : 2;

  // Returns the length of the ordered run at the start, which is made ascending.
  function firstRun(items, isBefore) {
    const descending = isBefore(items[1], items[0]);
    let length = 2;
    while (length < items.length && isBefore(items[length], items[length - 1]) === descending) length++;
    if (descending) items.unshift(...items.splice(0, length).reverse());
    return length;
  }

  function insertRest(items, start, isBefore) {
    for (let i = start; i < items.length; i++) {
      let left = 0;
      for (let right = i; left < right;) {
        const middle = (left + right) >> 1;
        if (isBefore(items[i], items[middle])) right = middle;
        else left = middle + 1;
      }
      items.splice(left, 0, ...items.splice(i, 1));
    }
  }

  return {
    // Returns undefined for an array that it leaves to the engine.
    sortShort(array, compare) {
      if (!Array.isArray(array) || array.length < 2 || array.length > longestSingleRun || array.includes(undefined)) return undefined;
      const items = Array.from(array);
      const isBefore = (a, b) => +compare(a, b) < 0;
      insertRest(items, items.length < shortestSearched ? 1 : firstRun(items, isBefore), isBefore);
      return Object.assign(array, items);
    },
  };
})
