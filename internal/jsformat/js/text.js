// Colours, widths, quoting and primitive values.
(function () {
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

  return { coloured, count, escape, indent, more, plain, quote, showPrimitive, uncoloured, width };
})
