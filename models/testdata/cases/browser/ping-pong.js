const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => { console.log('ping', data); if (data < 3) port1.postMessage(data + 1); };
port2.onmessage = ({ data }) => { console.log('pong', data); port2.postMessage(data + 1); };
port2.postMessage(0); port2.postMessage(10);
let n = 0; (function t() { console.log('timer', n); if (n++ < 3) setTimeout(t); })();
