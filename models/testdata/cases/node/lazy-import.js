console.log('start');
import('node:os').then((os) => console.log('os', typeof os.tmpdir));
import('./nothing-here.mjs').catch((e) => console.log(e.code));
setTimeout(() => console.log('timeout'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
