const { port1, port2 } = new MessageChannel(); const buf = new ArrayBuffer(8);
port2.onmessage = (e) => console.log('received', e.data.byteLength, e.target === port2);
port1.postMessage(buf, [buf]); console.log('left', buf.byteLength); console.log(structuredClone({ a: [1] }));
