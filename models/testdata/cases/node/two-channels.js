const a = new MessageChannel(), b = new MessageChannel();
a.port1.onmessage = (e) => { console.log('a', e.data); a.port1.close(); };
b.port1.onmessage = (e) => { console.log('b', e.data); b.port1.close(); };
b.port2.postMessage('first'); a.port2.postMessage('second');
require('fs').stat(__filename, () => console.log('stat'));
