let depth = 0;
addEventListener('change', function h(e) { const d = ++depth; console.log('in', d); queueMicrotask(() => console.log('micro', d)); if (d < 3) dispatchEvent(new Event('change')); else try { dispatchEvent(e); } catch (x) { console.log(x.name); } console.log('out', d); });
setTimeout(() => dispatchEvent(new Event('change')));
