// util.format: placeholders, and then the other values with spaces between.
(function ({ hasOwn }, inspect) {
  const { getPrototypeOf, getOwnPropertyDescriptor } = Object;

  // %s inspects an object unless the program gave it a way to become a string.
  function hasOwnWayToString(value) {
    const key = [Symbol.toPrimitive, 'toString'].find((k) => typeof value[k] === 'function' && !(value instanceof Date));
    if (!key) return false;
    let owner = value;
    while (!hasOwn(owner, key)) owner = getPrototypeOf(owner);
    const type = getOwnPropertyDescriptor(owner, 'constructor')?.value;
    return owner === value || typeof type !== 'function' || !/\[native code\]/.test(Function.prototype.toString.call(type));
  }

  function json(value) {
    try {
      return String(JSON.stringify(value));
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
      throw error;
    }
  }

  function substitute(letter, value, options) {
    const number = (convert) => inspect(typeof value === 'symbol' ? NaN : convert(value));
    switch (letter) {
      case 's':
        if (typeof value === 'number' || typeof value === 'bigint') return inspect(value);
        if (typeof value !== 'object' || value === null || hasOwnWayToString(value)) return String(value);
        return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
      case 'd': return typeof value === 'bigint' ? inspect(value) : number(Number);
      case 'i': return typeof value === 'bigint' ? inspect(value) : number(parseInt);
      case 'f': return number(parseFloat);
      case 'j': return json(value);
      case 'o': return inspect(value, { ...options, showHidden: true, depth: 4 });
      case 'O': return inspect(value, options);
      default: return '';
    }
  }

  function formatWithOptions(options, ...values) {
    let used = 0;
    const parts = [];
    if (typeof values[0] === 'string' && values.length > 1 && values[0].includes('%')) {
      used = 1;
      parts.push(values[0].replace(/%([sdifjoOc%])/g, (match, letter) => {
        if (letter === '%') return '%';
        return used < values.length ? substitute(letter, values[used++], options) : match;
      }));
    }
    for (; used < values.length; used++) {
      const value = values[used];
      if (typeof value === 'string') parts.push(value);
      else parts.push(typeof value === 'number' && value !== 0 && !options?.colors ? String(value) : inspect(value, options));
    }
    return parts.join(' ');
  }

  const format = (...values) => formatWithOptions(undefined, ...values);

  return { format, formatWithOptions };
})
