addEventListener('error', (e) => { console.log('error:', e.message); e.preventDefault(); });
reportError(new TypeError('manual')); console.log('sync');
queueMicrotask(() => { throw 'text'; });
queueMicrotask(() => null.x);
requestAnimationFrame(() => { throw { code: 1 }; });
requestAnimationFrame(() => console.log('next callback'));
