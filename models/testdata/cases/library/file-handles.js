const fs = require('fs'), os = require('os');
const { open, writeFile, readFile, access, mkdir, rm } = fs.promises;

const attempt = (name, body) => (async () => body())().then((value) => console.log(name, value), (error) => console.log(name, error.code, error.message));
const folder = fs.mkdtempSync(`${os.tmpdir()}/handles-`);
const file = `${folder}/a`;

(async () => {
  await writeFile(file, (async function* () { yield 'one '; yield Buffer.from('two'); })());
  let handle = await open(file, 'r+');
  await attempt('read', async () => (await handle.read({ length: 3, position: 4 })).bytesRead);
  await attempt('read nothing', async () => (await handle.read(Buffer.alloc(0))).bytesRead);
  await attempt('read too much', () => handle.read(Buffer.alloc(1), 0, 2));
  await attempt('readv', async () => String((await handle.readv([Buffer.alloc(2), Buffer.alloc(3)], 1)).buffers));
  await attempt('writev', async () => (await handle.writev([Buffer.from('O'), new Uint16Array([0x454e])])).bytesWritten);
  await attempt('write part', async () => (await handle.write(Buffer.from('-+-'), { offset: 1, length: 1 })).bytesWritten);
  await attempt('write a number', () => handle.write(1));
  await attempt('write past the end', () => handle.write(Buffer.alloc(1), 2));
  await attempt('truncate', () => handle.truncate(6));
  await attempt('aborted', () => handle.appendFile('x', { signal: AbortSignal.abort() }));
  await attempt('rest', () => readFile(handle, 'utf8'));
  handle.on('close', () => console.log('close event'));
  const last = attempt('under way', async () => (await handle.stat()) instanceof fs.Stats);
  await attempt('close', () => handle.close());
  await last;
  await attempt('closed', () => handle.stat());

  handle = await open(file);
  await attempt('stream', async () => String(await handle.createReadStream({ start: 1 }).toArray()));
  await attempt('closed by its stream', () => handle.fd);
  const fd = fs.openSync(file, 'a');
  await new Promise((resolve) => { fs.createWriteStream(null, { fd, autoClose: false }).end('!', resolve); });
  fs.closeSync(fd);
  await attempt('content', () => readFile(file, 'utf8'));

  const controller = new AbortController();
  const writing = attempt('aborted while opening', () => writeFile(file, 'lost', { signal: controller.signal }));
  controller.abort();
  await writing;
  await attempt('encoding', () => readFile(file, 'utf9'));
  await attempt('null byte', () => readFile('a\0'));
  await attempt('recursive', () => mkdir(file, { recursive: 1 }));
  await attempt('mode', () => open(file, 'r', 'rw'));
  await attempt('force', () => rm(file, { force: 1 }));
  await attempt('range', () => fs.createReadStream(file, { start: 2, end: 1 }));
  console.log(await access(file, 'r').catch((error) => error.code));
  fs.rmSync(folder, { recursive: true });
})();
