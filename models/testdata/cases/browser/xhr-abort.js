const x = new XMLHttpRequest();
for (const t of ['loadstart', 'abort', 'load', 'loadend', 'readystatechange']) x.addEventListener(t, (e) => console.log(e.type, x.readyState));
x.open('POST', '/save'); x.setRequestHeader('a', 'b'); x.send('body');
Promise.resolve().then(() => { x.abort(); console.log('after', x.readyState, x.status); });
