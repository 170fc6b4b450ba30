import { open } from 'node:fs/promises';
let fh;
setImmediate(() => console.log('immediate'));
try {
  fh = await open(new URL(import.meta.url));
  const { bytesRead, buffer } = await fh.read(Buffer.alloc(6), 0, 6, null);
  console.log(bytesRead, String(buffer));
  console.log((await fh.readFile('utf8')).slice(0, 9));
} finally { await fh?.close(); console.log('closed'); }
