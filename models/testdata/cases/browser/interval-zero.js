let n = 0; const id = setInterval(() => { console.log('i', ++n); Promise.resolve().then(() => console.log('m')); if (n === 3) clearInterval(id); }, 0);
setTimeout(() => { console.log('t'); setTimeout(() => console.log('tt')); });
setTimeout(() => console.log('t2'), 2);
