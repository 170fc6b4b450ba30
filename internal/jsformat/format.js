(function (internals) {
  'use strict';

  internals ??= {};

  const { getPrototypeOf, getOwnPropertyDescriptor, getOwnPropertySymbols } = Object;
  const custom = Symbol.for('nodejs.util.inspect.custom');
  const TypedArray = getPrototypeOf(Uint8Array);
  const defaultOptions = {
    showHidden: false, depth: 2, colors: false, customInspect: true, maxArrayLength: 100,
    maxStringLength: 10000, breakLength: 80, compact: 3, sorted: false, getters: false, numericSeparator: false,
  };
  const colours = {
    special: 36, number: 33, bigint: 33, boolean: 33, undefined: 90, null: 1, string: 32, symbol: 32, date: 35, regexp: 31,
  };
  const escapes = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\', "'": "\\'" };
  const wideRanges = [
    0x1100, 0x115f, 0x231a, 0x231b, 0x23e9, 0x23ec, 0x23f0, 0x23f0, 0x23f3, 0x23f3, 0x26a1, 0x26a1, 0x2705, 0x2705,
    0x2728, 0x2728, 0x274c, 0x274c, 0x2753, 0x2757, 0x2b50, 0x2b50, 0x2e80, 0x303e, 0x3041, 0xa4cf, 0xac00, 0xd7a3,
    0xf900, 0xfaff, 0xfe30, 0xfe6b, 0xff01, 0xff60, 0xffe0, 0xffe6, 0x1f300, 0x1f64f, 0x1f680, 0x1f6ff,
    0x1f7e0, 0x1f7eb, 0x1f90c, 0x1faff, 0x20000, 0x3fffd,
  ];

  const hasOwn = (object, key) => Object.prototype.hasOwnProperty.call(object, key);
  const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
  const isIndex = (key) => typeof key === 'string' && String(key >>> 0) === key;
  const isError = (value) => value instanceof Error || Object.prototype.toString.call(value) === '[object Error]';
  const count = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;
  const more = (n, noun) => `... ${count(n, `more ${noun}`)}`;
  const plain = (text) => text;
  const coloured = (text, kind) => (colours[kind] ? `\x1b[${colours[kind]}m${text}\x1b[${kind === 'null' ? 22 : 39}m` : text);
  const uncoloured = (text) => text.split('\x1b').map((part, i) => (i ? part.replace(/^\[\d+m/, '') : part)).join('');
  const indent = (text, columns) => text.split('\n').join(`\n${' '.repeat(columns)}`);

  // Terminal columns taken by text.
  function width(text) {
    if (!/[^ -~]/.test(text)) return text.length;
    let columns = 0;
    for (const character of uncoloured(text).normalize()) {
      const code = character.codePointAt(0);
      if (code < 32 || (code >= 0x300 && code < 0x370) || (code >= 0x200b && code < 0x2010) || code >> 4 === 0xfe0) continue;
      columns += wideRanges.some((low, i) => i % 2 === 0 && code >= low && code <= wideRanges[i + 1]) ? 2 : 1;
    }
    return columns;
  }

  function escape(text, mark) {
    return text.replace(/[^ -&(-[\]-~\xa0-\ud7ff\ue000-\u{10ffff}]/gu, (character) => {
      if (character === "'" && mark !== "'") return character;
      const hex = character.charCodeAt(0).toString(16);
      return escapes[character] ?? (hex.length > 2 ? `\\u${hex}` : `\\x${hex.toUpperCase().padStart(2, '0')}`);
    });
  }

  function quote(text) {
    const mark = ["'", '"', '`'].find((m) => !text.includes(m) && !(m === '`' && text.includes('${'))) ?? "'";
    return mark + escape(text, mark) + mark;
  }

  function showPrimitive(view, value) {
    const type = value === null ? 'null' : typeof value;
    if (type === 'bigint') return view.stylize(`${value}n`, type);
    if (type !== 'string') return view.stylize(Object.is(value, -0) ? '-0' : String(value), type);
    const excess = value.length - (view.maxStringLength ?? Infinity);
    const text = excess > 0 ? value.slice(0, -excess) : value;
    const long = view.compact !== true && text.length > 16 && text.length > view.breakLength - view.indent - 4;
    const lines = long ? text.match(/[^\n]*\n|[^\n]+/g) : [text];
    return indent(lines.map((line) => view.stylize(quote(line), type)).join(' +\n'), view.indent + 2)
      + (excess > 0 ? more(excess, 'character') : '');
  }

  function className(view, value, level) {
    for (let link = value; link; link = getPrototypeOf(link)) {
      const type = getOwnPropertyDescriptor(link, 'constructor')?.value;
      if (typeof type === 'function' && type.name !== '' && Object.prototype.isPrototypeOf.call(type.prototype ?? 0, value)) {
        return String(type.name);
      }
    }
    const parent = getPrototypeOf(value);
    if (parent === null) return null;
    if (level > (view.depth ?? Infinity)) return 'Object <Complex prototype>';
    return `Object <${className(view, parent, level + 1) ?? inspect(parent, { depth: -1, customInspect: false })}>`;
  }

  function ownKeys(view, value) {
    if (view.showHidden) return Reflect.ownKeys(value);
    return [...Object.keys(value), ...getOwnPropertySymbols(value).filter((key) => isEnumerable(value, key))];
  }

  function showNested(view, value, level, step = 2) {
    view.indent += step;
    const text = show(view, value, level + 1);
    view.indent -= step;
    return text;
  }

  function showSlot(view, object, key, level) {
    const slot = getOwnPropertyDescriptor(object, key) ?? { value: object[key] };
    if (!slot.get && !slot.set) return showNested(view, slot.value, level);
    const label = [slot.get && 'Getter', slot.set && 'Setter'].filter(Boolean).join('/');
    return view.stylize(`[${label}]`, 'special');
  }

  function showKey(view, object, key) {
    const hidden = !getOwnPropertyDescriptor(object, key)?.enumerable;
    if (typeof key === 'symbol') {
      const text = view.stylize(escape(String(key), "'"), 'symbol');
      return hidden || !internals.bareSymbolKeys ? `[${text}]` : text;
    }
    if (key === '__proto__') return "['__proto__']";
    if (hidden) return `[${escape(key, "'")}]`;
    return /^[a-zA-Z_]\w*$/.test(key) ? key : view.stylize(quote(key), 'string');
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

  function functionLabel(fn, name, tag) {
    const suffix = tag ? ` [${tag}]` : '';
    if (/^class\b(?!\s*\()/.test(Function.prototype.toString.call(fn))) {
      const parent = getPrototypeOf(fn)?.name;
      return `[class ${(hasOwn(fn, 'name') && fn.name) || '(anonymous)'}${suffix}${parent ? ` extends ${parent}` : ''}]`;
    }
    const kind = /^(Async)?(Generator)?Function$/.test(name) ? name : 'Function';
    const label = `[${kind}${name === null ? ' (null prototype)' : ''}${fn.name ? `: ${fn.name}` : ' (anonymous)'}]`;
    return label + (name === kind || name === null ? '' : ` ${name}`) + suffix;
  }

  // QuickJS keeps only the frames in `stack`; V8 starts it with the name and the message.
  function stackOf(error) {
    const header = Error.prototype.toString.call(error);
    const { stack } = error;
    if (typeof stack !== 'string' || stack === '') return header;
    return stack.startsWith('    at ') ? `${header}\n${stack.trimEnd()}` : stack;
  }

  // Also adjusts keys: what the stack already says is dropped, and hidden causes are added.
  function errorLabel(view, error, name, tag, keys) {
    let text = stackOf(error);
    for (const key of view.showHidden ? [] : ['name', 'message', 'stack']) {
      if (keys.includes(key) && (key === 'stack' || text.includes(error[key]))) keys.splice(keys.indexOf(key), 1);
    }
    if ('cause' in error && !keys.includes('cause')) keys.push('cause');
    if (Array.isArray(error.errors) && !keys.includes('errors')) keys.push('errors');
    const own = String(error.name ?? name);
    if (name !== null && own.endsWith('Error') && text.startsWith(own) && ':\n'.includes(text.charAt(own.length))) {
      const title = tag ? `${name} [${tag}]` : name;
      text = (title.includes(own) ? title : `${title} [${own}]`) + text.slice(own.length);
    }
    return indent(text.includes('\n    at') ? text : `[${text}]`, view.indent);
  }

  function promiseItems(view, promise, level) {
    const [state, result] = internals.promiseState?.(promise) ?? [];
    if (!state) return [];
    if (state === 'pending') return [view.stylize('<pending>', 'special')];
    return [(state === 'rejected' ? `${view.stylize('<rejected>', 'special')} ` : '') + showNested(view, result, level)];
  }

  function bytesLabel(view, buffer) {
    const hex = Array.from(new Uint8Array(buffer).subarray(0, view.maxArrayLength), (b) => b.toString(16).padStart(2, '0'));
    if (hex.length < buffer.byteLength) hex.push(more(buffer.byteLength - hex.length, 'byte'));
    return `${view.stylize('[Uint8Contents]', 'special')}: <${hex.join(' ')}>`;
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

  // Sets the short items of a long array in aligned columns.
  function inColumns(view, items, array) {
    const cells = items.length > view.maxArrayLength ? items.slice(0, -1) : items;
    const widths = cells.map(width);
    const total = widths.reduce((sum, w) => sum + w + 2, 0);
    const widest = widths.reduce((a, b) => Math.max(a, b), 0) + 2;
    if (widest * 3 + view.indent >= view.breakLength || (total / widest <= 5 && widest > 8)) return items;
    const cellWidth = Math.max(widest - 3 - Math.sqrt(widest - total / items.length), 1);
    const columns = Math.min(
      Math.round(Math.sqrt(2.5 * cellWidth * cells.length) / cellWidth),
      Math.floor((view.breakLength - view.indent) / widest), view.compact * 4, 15);
    if (columns <= 1) return items;
    const columnWidths = [];
    widths.forEach((w, i) => { columnWidths[i % columns] = Math.max(columnWidths[i % columns] ?? 0, w); });
    const numeric = items.every((_, i) => typeof array[i] === 'number' || typeof array[i] === 'bigint');
    const rows = [];
    for (let start = 0; start < cells.length; start += columns) {
      rows.push(cells.slice(start, start + columns).map((cell, i, row) => {
        const padding = ' '.repeat(columnWidths[i] - widths[start + i]);
        if (i === row.length - 1) return numeric ? padding + cell : cell;
        return numeric ? `${padding}${cell}, ` : `${cell}, ${padding}`;
      }).join(''));
    }
    return [...rows, ...items.slice(cells.length)];
  }

  function layOut(view, value, { label = '', open = '{', kind }, items, level) {
    const close = kind === 'Array' ? ']' : '}';
    const head = label ? `${label} ${open}` : open;
    const rows = kind === 'Array' && view.compact >= 1 && items.length > 6 ? inColumns(view, items, value) : items;
    if (view.compact >= 1 && view.lastLevel - level < view.compact && rows.length === items.length) {
      const text = items.join(', ');
      const length = (view.colors ? uncoloured(text) : text).length + 2 + view.indent + open.length + label.length + 10;
      if (length <= view.breakLength && !(label + text).includes('\n')) return `${head} ${text} ${close}`;
    }
    const newline = `\n${' '.repeat(view.indent)}`;
    return `${head}${newline}  ${rows.join(`,${newline}  `)}${newline}${close}`;
  }

  function showObject(view, value, level) {
    const name = className(view, value, level);
    let tag = value[Symbol.toStringTag];
    if (typeof tag !== 'string' || tag === name || (view.showHidden ? hasOwn : isEnumerable)(value, Symbol.toStringTag)) tag = '';
    const shape = shapeOf(view, value, name, tag, level);
    const { keys, label, open } = shape;
    if (keys.length === 0 && (!shape.items || shape.size === 0)) return label ?? open + (shape.kind === 'Array' ? ']' : '}');
    if (level > (view.depth ?? Infinity)) {
      const title = shape.title(shape.kind).trimEnd();
      return shape.kind === 'RegExp' ? label : view.stylize(name === null ? title : `[${title}]`, 'special');
    }
    view.path.push(value);
    view.lastLevel = level;
    const items = shape.items?.() ?? [];
    const properties = keys.map((key) => `${showKey(view, value, key)}: ${showSlot(view, value, key, level)}`);
    view.path.pop();
    const all = [...items, ...properties];
    if (all.length === 0) return `${open}}`;
    if (view.sorted) {
      const sorted = all.splice(shape.kind === 'Array' ? items.length : 0);
      all.push(...sorted.sort(view.sorted === true ? undefined : view.sorted));
    }
    if (view.cycles.includes(value)) {
      const mark = view.stylize(`<ref *${view.cycles.indexOf(value) + 1}>`, 'special');
      shape.label = label ? `${mark} ${label}` : mark;
    }
    return layOut(view, value, shape, all, level);
  }

  function pageTag(value) {
    if (value.window === value) return '[Window]';
    if (typeof value.stopPropagation === 'function' && typeof value.type === 'string') return `[${value.constructor.name} ${value.type}]`;
    if (typeof value.nodeType !== 'number' || typeof value.nodeName !== 'string') return undefined;
    const classes = String(value.className ?? '').split(/\s+/).filter(Boolean).map((name) => `.${name}`);
    return `<${value.nodeName.toLowerCase()}${value.id ? `#${value.id}` : ''}${classes.join('')}>`;
  }

  function show(view, value, level) {
    if (Object(value) !== value) return showPrimitive(view, value);
    const tag = internals.page && pageTag(value);
    if (tag) return tag;
    const hook = view.customInspect && value[custom];
    if (typeof hook === 'function' && hook !== inspect && value.constructor?.prototype !== value) {
      const depth = view.depth === null ? null : view.depth - level;
      const options = Object.fromEntries(Object.keys(defaultOptions).map((key) => [key, view[key]]));
      const result = hook.call(value, depth, { ...options, stylize: view.stylize }, inspect);
      if (result !== value) return typeof result === 'string' ? indent(result, view.indent) : show(view, result, level);
    }
    if (!view.path.includes(value)) return showObject(view, value, level);
    if (!view.cycles.includes(value)) view.cycles.push(value);
    return view.stylize(`[Circular *${view.cycles.indexOf(value) + 1}]`, 'special');
  }

  function inspect(value, options, depth, colors) {
    const view = { ...defaultOptions, ...(typeof options === 'boolean' ? { showHidden: options } : options) };
    if (depth !== undefined) view.depth = depth;
    if (colors !== undefined) view.colors = colors;
    if (view.compact === true || view.getters || view.numericSeparator) {
      internals.unmodelled?.('util.inspect with compact: true, getters or numericSeparator');
    }
    view.maxArrayLength = Math.max(0, view.maxArrayLength ?? Infinity);
    return show({ ...view, stylize: view.colors ? coloured : plain, indent: 0, lastLevel: 0, path: [], cycles: [] }, value, 0);
  }
  Object.assign(inspect, { custom, defaultOptions });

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

  return { format, formatWithOptions, inspect };
})
