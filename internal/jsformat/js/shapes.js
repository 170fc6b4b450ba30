// What each kind of object is made of. showNested and showSlot print the values that it holds.
(function (internals, helpers, { showNested, showSlot }) {
  const { getPrototypeOf, getOwnPropertyDescriptor, getOwnPropertySymbols } = Object;
  const { bytesLabel, count, errorLabel, functionLabel, hasOwn, isEnumerable, isIndex, more, plain, showPrimitive } = helpers;
  const TypedArray = getPrototypeOf(Uint8Array);

  const isError = (value) => value instanceof Error || Object.prototype.toString.call(value) === '[object Error]';

  function ownKeys(view, value) {
    if (view.showHidden) return Reflect.ownKeys(value);
    return [...Object.keys(value), ...getOwnPropertySymbols(value).filter((key) => isEnumerable(value, key))];
  }

  function arrayItems(view, array, level) {
    const items = [];
    let next = 0;
    while (next < array.length && items.length < view.maxArrayLength) {
      if (hasOwn(array, next)) {
        items.push(showSlot(view, array, next++, level));
        continue;
      }
      const end = Number(Object.keys(array).find((key) => isIndex(key) && key > next) ?? array.length);
      items.push(view.stylize(`<${count(end - next, 'empty item')}>`, 'undefined'));
      next = end;
    }
    return next < array.length ? [...items, more(array.length - next, 'item')] : items;
  }

  function listItems(view, list, showItem) {
    const items = list.slice(0, view.maxArrayLength).map(showItem);
    return items.length < list.length ? [...items, more(list.length - items.length, 'item')] : items;
  }

  function promiseItems(view, promise, level) {
    const [state, result] = internals.promiseState?.(promise) ?? [];
    if (!state) return [];
    if (state === 'pending') return [view.stylize('<pending>', 'special')];
    return [(state === 'rejected' ? `${view.stylize('<rejected>', 'special')} ` : '') + showNested(view, result, level)];
  }

  // Whether value has the internal slots of type, and does not merely inherit from it.
  function isA(value, type, member) {
    if (!(value instanceof type)) return false;
    const slot = getOwnPropertyDescriptor(type.prototype, member);
    try {
      (slot.get ?? slot.value).call(value);
      return true;
    } catch {
      return false;
    }
  }

  // How an object prints: a label that can stand alone, or an opening, with items and keys after either.
  function shapeOf(view, value, name, tag, level) {
    const title = (kind, size = '') => (name === null ? `[${kind}${size}: null prototype] ` : `${name}${size} `)
      + (tag && tag !== (name ?? kind) ? `[${tag}] ` : '');
    const keys = ownKeys(view, value);
    const named = () => keys.filter((key) => !isIndex(key));
    const nested = (item) => showNested(view, item, level);
    const braced = (kind, items, size) => ({ kind, title, keys, open: `${title(kind, size)}{`, items });
    const labelled = (kind, label, shown = keys) => ({ kind, title, keys: shown, label });
    if (Array.isArray(value) || isA(value, TypedArray, 'length')) {
      const open = name === 'Array' && !tag ? '[' : `${title('Array', `(${value.length})`)}[`;
      return { kind: 'Array', title, keys: named(), open, size: value.length, items: () => arrayItems(view, value, level) };
    }
    if (isA(value, Set, 'size')) {
      return { ...braced('Set', () => listItems(view, [...value], nested), `(${value.size})`), size: value.size };
    }
    if (isA(value, Map, 'size')) {
      const items = () => listItems(view, [...value], (pair) => pair.map(nested).join(' => '));
      return { ...braced('Map', items, `(${value.size})`), size: value.size };
    }
    if (typeof value === 'function' && view.showHidden) internals.unmodelled?.('printing the hidden properties of a function');
    if (typeof value === 'function') return labelled('Function', view.stylize(functionLabel(value, name, tag), 'special'));
    if (isError(value)) return labelled('Error', errorLabel(view, value, name, tag, keys));
    if (isA(value, RegExp, 'source')) {
      return labelled('RegExp', view.stylize((name === 'RegExp' ? '' : title('RegExp')) + String(value), 'regexp'));
    }
    if (isA(value, Date, 'getTime') || (name === 'Date' && typeof value.toISOString === 'function' && keys.length === 0)) {
      const text = Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
      return labelled('Date', view.stylize((name === 'Date' ? '' : title('Date')) + text, 'date'));
    }
    const box = [Number, String, Boolean, BigInt, Symbol].find((type) => isA(value, type, 'valueOf'));
    if (box) {
      const inner = showPrimitive({ ...view, stylize: plain }, box.prototype.valueOf.call(value));
      const label = `[${box.name}${name === box.name ? '' : ` (${name})`}: ${inner}]`;
      return labelled(box.name, view.stylize(label, box.name.toLowerCase()), box === String ? named() : keys);
    }
    if (value instanceof Promise) return braced('Promise', () => promiseItems(view, value, level));
    if (value instanceof WeakMap || value instanceof WeakSet) return braced(name, () => [view.stylize('<items unknown>', 'special')]);
    if (isA(value, ArrayBuffer, 'byteLength')) {
      const key = internals.hiddenByteLength ? '[byteLength]' : 'byteLength';
      return braced(name, () => [bytesLabel(view, value), `${key}: ${nested(value.byteLength)}`]);
    }
    if (/^(Map Iterator|Set Iterator|DataView|SharedArrayBuffer|WeakRef)$/.test(tag || name)) internals.unmodelled?.(`printing a ${tag || name}`);
    if (Object.prototype.toString.call(value) === '[object Arguments]') return { ...braced('Object'), open: '[Arguments] {' };
    return name === 'Object' && !tag ? { ...braced('Object'), open: '{' } : braced(tag === 'Module' ? tag : 'Object');
  }

  return shapeOf;
})
