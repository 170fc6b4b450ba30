console.log(document.readyState);
window.addEventListener('load', () => console.log('load'));
document.addEventListener('DOMContentLoaded', () => { console.log('ready'); Promise.resolve().then(() => console.log('ready micro')); });
document.onreadystatechange = () => console.log('state', document.readyState);
setTimeout(() => console.log('timeout'), 0);
