var name = 'global';
const obj = { name: 'obj', hi() { console.log(this.name); } };
setTimeout(obj.hi); setTimeout(() => obj.hi()); setTimeout("console.log('from text')");
setTimeout(console.log('immediately'), 10);
setTimeout(() => console.log('overflow'), 2 ** 31); setTimeout(() => console.log('negative'), -5);
console.log(typeof setImmediate, typeof process, typeof setTimeout(() => {}));
