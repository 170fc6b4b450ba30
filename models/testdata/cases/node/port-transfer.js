const { port1, port2 } = new MessageChannel();
const buf = new ArrayBuffer(8);
port2.onmessage = ({ data }) => { console.log('received', data.byteLength); port2.close(); };
port1.postMessage(buf, [buf]);
console.log('after transfer', buf.byteLength);
