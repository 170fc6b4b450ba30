for (const d of [5, 4, 3, 2, 1].map((x) => x * 12)) setTimeout(() => { console.log('t', d); postMessage(d); }, d);
onmessage = (e) => console.log('m', e.data);
const t = Date.now(); while (Date.now() - t < 80);
