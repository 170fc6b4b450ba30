// Sets an object's parts on one line, or on several.
(function ({ uncoloured, width }) {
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

  return layOut;
})
