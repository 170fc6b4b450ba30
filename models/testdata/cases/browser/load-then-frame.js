addEventListener('load', () => { console.log('load'); setTimeout(() => console.log('after load')); Promise.resolve().then(() => console.log('load micro')); });
addEventListener('load', () => console.log('load 2', document.readyState)); addEventListener('pageshow', (e) => console.log('pageshow', e.persisted));
addEventListener('DOMContentLoaded', (e) => console.log('dcl on window', e.eventPhase));
