const xhr = new XMLHttpRequest();
xhr.onreadystatechange = () => console.log('state', xhr.readyState);
xhr.onload = () => { console.log('load'); queueMicrotask(() => console.log('micro')); };
xhr.onloadend = () => console.log('end');
xhr.open('GET', '/data');
xhr.send();
setTimeout(() => console.log('timer'));
console.log('sent');
