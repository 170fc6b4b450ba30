const { port1, port2 } = new MessageChannel();
process.on('uncaughtException', (e) => console.log('caught', e.message));
port2.on('message', (m) => { if (m === 1) throw new Error('one'); console.log(m); port1.close(); });
port1.postMessage(1); port1.postMessage(2); setImmediate(() => console.log('immediate'));
