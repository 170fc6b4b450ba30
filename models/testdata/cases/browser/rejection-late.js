window.onunhandledrejection = (e) => { console.log('unhandled', e.reason.message); e.preventDefault(); };
async function save() { await null; throw new Error('disk full'); }
const p = save();
setTimeout(() => { console.log('t1'); setTimeout(() => p.catch(() => console.log('handled'))); });
window.onrejectionhandled = () => console.log('rejectionhandled');
postMessage('x', '*');
onmessage = () => console.log('message');
