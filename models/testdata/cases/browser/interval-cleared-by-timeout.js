let ticks = 0;
const id = setInterval(() => console.log('tick', ++ticks), 10);
setTimeout(() => { clearInterval(id); console.log('stopped'); }, 55);
