// The printed duration is a measurement, although the busy-waits decide the order.
const spin = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };
spin(3);
spin(5);
const armed = Date.now();
setTimeout(() => console.log('waited', Date.now() - armed), 4);
setTimeout(() => {}, 2);
setTimeout(() => {}, 4);
spin(2);
setTimeout(() => { console.log('short timer'); }, 2);
spin(5); console.log('script');
