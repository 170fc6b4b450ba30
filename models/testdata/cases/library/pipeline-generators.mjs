// Generators and an async function can be stages, and a signal stops a pipeline.
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const total = await pipeline(
  [1, 2, 3],
  async function* square(source) {
    for await (const n of source) yield n * n;
  },
  new PassThrough({ objectMode: true }),
  async (source) => {
    let sum = 0;
    for await (const n of source) console.log('sum', (sum += n));
    return sum;
  },
);
console.log('total', total);

const controller = new AbortController();
setImmediate(() => controller.abort('enough'));
await pipeline(new PassThrough(), new PassThrough(), { signal: controller.signal }).catch((error) => console.log(error.name, error.cause));
