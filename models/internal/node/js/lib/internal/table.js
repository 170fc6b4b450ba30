// console.table, for rows of plain values.

const { inspect } = require('internal/format');

const isObject = (value) => typeof value === 'object' && value !== null;

function cell(value) {
  const depth = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2 ? -1 : 0;
  return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity });
}

function pad(text, width) {
  if (host.has('tablesAlignLeft')) return text.padEnd(width);
  return text.padStart(text.length + ((width - text.length) >> 1)).padEnd(width);
}

module.exports = function table(data, wanted) {
  if (!isObject(data)) return console.log(data);
  if (Symbol.iterator in data && !Array.isArray(data)) host.unmodelled('console.table of a collection');
  const items = Object.values(data);
  const keys = Object.keys(Object.fromEntries((wanted ?? items.filter(isObject).flatMap(Object.keys)).map((key) => [key])));
  const columns = [
    ['(index)', ...Object.keys(data)],
    ...keys.map((key) => [key, ...items.map((item) => (isObject(item) && Object.hasOwn(item, key) ? cell(item[key]) : ''))]),
    ...(wanted || items.every(isObject) ? [] : [['Values', ...items.map((item) => (isObject(item) ? '' : cell(item)))]]),
  ];
  if (/[^ -~]/.test(columns.flat().join(''))) host.unmodelled('console.table beyond ASCII');
  const widths = columns.map((column) => Math.max(...column.map((text) => text.length)));
  const rule = (left, middle, right) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [head, ...rows] = columns[0].map((_, row) => `│ ${columns.map((column, i) => pad(column[row], widths[i])).join(' │ ')} │`);
  return console.log([rule('┌', '┬', '┐'), head, rule('├', '┼', '┤'), ...rows, rule('└', '┴', '┘')].join('\n'));
};
