import { lookup } from 'node:dns';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { aborted, promisify } from 'node:util';

const controller = new AbortController();
aborted(controller.signal, controller).then(() => console.log('aborted'));
process.env.RETRIES = 3;
console.log(await json(Readable.from(['[1,', '2]'])), typeof process.env.RETRIES);
controller.abort();
console.log(await promisify(lookup)('127.0.0.1'));
