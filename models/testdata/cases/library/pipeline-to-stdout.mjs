// pipeline can end in stdout, which stays usable.
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

await pipeline(Readable.from(['a\n', 'b\n']), process.stdout);
console.log('done');
