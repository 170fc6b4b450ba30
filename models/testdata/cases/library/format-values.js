// console.log prints values as util.inspect does.
class Job { #secret = 1; id = 7; get secret() { return this.#secret; } }
const loop = { name: 'loop', [Symbol('tag')]: new Set([1n, -0]) };
loop.self = loop;
console.log(new Job(), Job, loop, new Map([['k', { a: { b: { c: 1 } } }]]), new ArrayBuffer(2));
console.log(Array.from({ length: 104 }, (_, i) => i * 3), new Array(3), Object.create(null));
console.log(['事件', '循环', '定时器', '微任务', '宏任务', '轮询', '检查']);
console.log('%s has %d items costing %f: %j %O%%', 'cart', '3', '1.50', { a: 1 }, ["it's"], 'extra');
console.log(Promise.resolve([1]), new Promise(() => {}), async function load() {}, () => {}, new Date(0), /a/g, new Number(1));
console.log((function* () {})(), [undefined, null], (function () { return arguments; })(1, 2), { f: Math.max, g: class extends Job {} });
