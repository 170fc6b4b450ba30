process.on('warning', (w) => console.log(w.name));
setTimeout(() => console.log('fires at once'), 2 ** 31);
setTimeout(() => console.log('ten'), 10);
const t = setTimeout(() => console.log('never'), 5);
clearTimeout(+t);
