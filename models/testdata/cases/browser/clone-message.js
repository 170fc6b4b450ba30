const { port1, port2 } = new MessageChannel();
const state = { n: 1, list: [1] };
port2.addEventListener('message', (e) => console.log(e.data, e.data === state));
port1.postMessage(state);
state.n = 2;
try { port1.postMessage(() => {}); } catch (e) { console.log(e.name); }
setTimeout(() => { console.log('start'); port2.start(); }, 10);
