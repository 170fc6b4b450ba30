const a = 4;
for (const f of [async function* g(a, b = 1) { for await (const x of a) yield* x; return await b }, async (x) => await x.message, (e) => a/e.stack, () => import('x'), class A { async *m() { super.m() } }, function () { for (let i = 0; i < 9; i++); }, Map, JSON.stringify, Function.prototype.toString, a.toFixed.bind(1)]) console.log(String(f));
try { Function.prototype.toString.call({}) } catch (e) { console.log(e.name) }
