// callbackify answers on a tick that follows the promise's jobs.
const { callbackify, promisify } = require('node:util');
const double = promisify((n, done) => (n < 0 ? done(new RangeError('negative')) : process.nextTick(done, null, n * 2)));
double(2).then(console.log);
double(-1).catch((error) => console.log(String(error)));
callbackify(async () => 'value')((error, value) => console.log(error, value));
callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
Promise.resolve().then(() => console.log('job 1')).then(() => console.log('job 2'));
promisify(setImmediate)('immediate').then(console.log);
