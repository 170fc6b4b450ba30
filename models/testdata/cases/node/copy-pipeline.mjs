import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
const dir = await mkdtemp(join(tmpdir(), 'cp-'));
try {
  await pipeline(createReadStream(new URL(import.meta.url)), async function* (src) { for await (const c of src) yield c.toString().toUpperCase(); }, createWriteStream(join(dir, 'a')));
  console.log('copied', (await stat(join(dir, 'a'))).size);
  await pipeline(createReadStream(join(dir, 'missing')), createWriteStream(join(dir, 'b')));
} catch (e) { console.log('failed', e.code); } finally { await rm(dir, { recursive: true, force: true }); }
