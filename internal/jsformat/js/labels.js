// The text that stands for a function, an error, a buffer or a part of a page.
(function ({ hasOwn, indent, more }) {
  const { getPrototypeOf } = Object;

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

  function bytesLabel(view, buffer) {
    const hex = Array.from(new Uint8Array(buffer).subarray(0, view.maxArrayLength), (b) => b.toString(16).padStart(2, '0'));
    if (hex.length < buffer.byteLength) hex.push(more(buffer.byteLength - hex.length, 'byte'));
    return `${view.stylize('[Uint8Contents]', 'special')}: <${hex.join(' ')}>`;
  }

  function pageTag(value) {
    if (value.window === value) return '[Window]';
    if (typeof value.stopPropagation === 'function' && typeof value.type === 'string') return `[${value.constructor.name} ${value.type}]`;
    if (typeof value.nodeType !== 'number' || typeof value.nodeName !== 'string') return undefined;
    const classes = String(value.className ?? '').split(/\s+/).filter(Boolean).map((name) => `.${name}`);
    return `<${value.nodeName.toLowerCase()}${value.id ? `#${value.id}` : ''}${classes.join('')}>`;
  }

  return { bytesLabel, errorLabel, functionLabel, pageTag };
})
