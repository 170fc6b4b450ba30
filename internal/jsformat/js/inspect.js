// util.inspect: the walk through a value, with its depth, its cycles and its keys.
(function (internals, helpers, layOut, shapes) {
  const { getPrototypeOf, getOwnPropertyDescriptor } = Object;
  const { coloured, escape, hasOwn, indent, isEnumerable, pageTag, plain, quote, showPrimitive } = helpers;
  const shapeOf = shapes(internals, helpers, { showNested, showSlot });
  const custom = Symbol.for('nodejs.util.inspect.custom');
  const defaultOptions = {
    showHidden: false, depth: 2, colors: false, customInspect: true, maxArrayLength: 100,
    maxStringLength: 10000, breakLength: 80, compact: 3, sorted: false, getters: false, numericSeparator: false,
  };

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

  function showObject(view, value, level) {
    // Past the depth limit, only the name of its class shows.
    const unprintable = typeof value !== 'function' && level <= (view.depth ?? Infinity) && internals.unprintable?.(value);
    if (unprintable) internals.unmodelled(`printing ${unprintable}`);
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

  return inspect;
})
