const a = document.createElement('div'), b = document.createElement('div');
const watch = (n, el, f) => new MutationObserver(() => { console.log(n); f?.(); Promise.resolve().then(() => console.log(n, 'micro')); }).observe(el, { attributes: true });
watch('first', a, () => { b.title = 'from first'; }); watch('second', b); let once = true; watch('third', a, () => { if (once) a.id = 'again'; once = false; });
b.id = 1; a.id = 1;
