// Prints each value that the formatter (on stdin) formats differently from this Node's util.format.
const fs = require('node:fs');
const util = require('node:util');

const states = new Map();
const ours = (0, eval)(fs.readFileSync(0, 'utf8'))({
  promiseState: (promise) => states.get(promise),
  bareSymbolKeys: !util.inspect({ [Symbol('s')]: 1 }).includes('['),
  hiddenByteLength: util.inspect(new ArrayBuffer(0)).includes('[byteLength]'),
});

let seed = 1;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pick = (list) => list[below(list.length)];
const some = (limit, make) => Array.from({ length: below(limit) }, make);

function promise(state, result) {
  const made = state === 'pending' ? new Promise(() => {}) : Promise[state === 'rejected' ? 'reject' : 'resolve'](result);
  made.catch(() => {});
  states.set(made, [state, result]);
  return made;
}

// Node shortens frames that an error shares with its cause; frames are no part of an ordering.
const withOneFrame = (error) => Object.defineProperty(error, 'stack', { value: error.stack.replace(/\n {4}at [^]*/, '\n    at f') });

class Point { x = 1; }
class Stack extends Array {}
class ParseError extends Error {}
class Failure extends Error { name = 'Failure'; }

const leaves = [
  () => below(10), () => below(100000) / 8, () => -0, () => NaN, () => 12n, () => null, () => undefined, () => true,
  () => Symbol('s'), () => 'word'.repeat(below(6)), () => pick(["it's", '"a" \'b\'', '\'"`', 'a\\b\t\x01\x7f', '\ud800', '']),
  () => '事件循环'.slice(below(4)), () => '✅🚀', () => 'a line of text\n'.repeat(below(8)),
  () => pick([function named() {}, () => {}, async function load() {}, function* walk() {}, Point, Stack, class {}, Math.max]),
  () => new Date(below(1e9)), () => new Date(NaN), () => /a[/]b/gi, () => Object(pick([1, 'ab', false, 2n, Symbol('b')])),
  () => new Uint8Array(below(120)), () => new Float64Array(2), () => new ArrayBuffer(below(4)), () => new WeakSet(),
  () => promise('pending'), () => (function* () {})(), () => [][Symbol.iterator](), () => new Array(below(5)),
  () => ({ get a() { return 1; }, set b(v) {}, get c() { return 1; }, set c(v) {} }),
  () => ({ [util.inspect.custom]: (depth) => `custom\n${depth}` }), () => ({ toString: () => 'own' }),
  () => withOneFrame(new (pick([Error, TypeError, ParseError, Failure]))(pick(['boom', '']))),
];
const keys = ['a', 'name2', 'a-b', '1', '$x', 'aRatherLongPropertyName', '名', Symbol('k')];

function value(depth, parents = []) {
  if (depth === 0 || below(4) === 0) return parents.length && below(12) === 0 ? pick(parents) : pick(leaves)();
  const child = (parent) => value(depth - 1, parent ? [...parents, parent] : parents);
  const fill = (object) => Object.assign(object, Object.fromEntries(some(4, () => [pick(keys), child(object)])));
  return pick([
    () => fill({}), () => fill({}), () => fill(new Point()), () => fill(Object.create(null)), () => fill(() => {}),
    () => some(9, () => child()), () => some(130, pick(leaves.slice(0, 13))), () => fill([1]), () => Stack.of(child()),
    () => new Set(some(4, () => child())), () => new Map(some(4, () => [child(), child()])),
    () => promise(pick(['fulfilled', 'rejected']), [child()]),
    () => fill(withOneFrame(new Error('outer', { cause: child() }))),
    () => withOneFrame(new AggregateError([child()], 'all')),
  ])();
}

function compare(method, ...args) {
  const [got, want] = [ours, util].map((formatter) => formatter[method](...args));
  if (got !== want) console.log(`${method} gave\n${got}\nand Node\n${want}\n`);
}

for (let i = 0; i < 1500; i++) {
  compare('format', value(4), value(1));
  compare('inspect', value(3), pick([{ depth: null }, { depth: 0 }, { breakLength: Infinity }, { compact: false }, { sorted: true }]));
  const argument = pick([1.5, '42px', -0, 'text', null, undefined, { a: { b: [1] } }, [1, 2], new Point(), { toString: () => 'own' }]);
  compare('format', some(4, () => pick(['%s', '%d', '%i', '%f', '%j', '%o', '%O', '%c', '%%', '%x', ' '])).join(''), ...some(3, () => argument));
}
compare('inspect', { a: [1, 'b', null, undefined, new Date(0), Point] }, { colors: true });
console.log('compared');
